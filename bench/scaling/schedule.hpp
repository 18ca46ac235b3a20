// Which thread counts to measure, and in what order.
#pragma once

#include <cstddef>
#include <vector>

namespace nqueens::scaling {

// The powers of two below `available`, the number of physical cores (0 if unknown), and
// `available`.
std::vector<int> default_thread_counts(int cores, int available);

// The order of `size` counts in one round. A run inherits the heat of the one before it, so the
// rounds form a Williams design: within 2 × size of them, each count is in each place, and follows
// each other count, equally often.
std::vector<std::size_t> round_order(std::size_t size, std::size_t round);

}  // namespace nqueens::scaling
