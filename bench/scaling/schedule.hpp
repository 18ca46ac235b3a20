// Which board and thread counts to measure, and in what order.
#pragma once

#include <cstddef>
#include <vector>

#include "nqueens/engine.hpp"

namespace nqueens::scaling {

inline constexpr int max_repeat = 1000;

// The powers of two below `available`, the number of physical cores (0 if unknown), and
// `available`.
std::vector<int> default_thread_counts(int cores, int available);

// What the process can run at once.
struct Capacity {
  int cores = 0;  // physical; 0 if unknown
  int available_threads = 1;

  // Roughly how many times as fast as one thread: an SMT sibling adds a little, and a thread
  // beyond those available nothing.
  [[nodiscard]] double speedup(int threads) const;
};

struct DefaultRun {
  int n;
  std::vector<int> thread_counts;
};

// A board on which the most threads take long enough to time, without the smallest counts if those
// would then take minutes. Nothing is timed, so equal machines choose equal workloads.
DefaultRun default_run(Engine engine, Capacity capacity);

// The counts up to `most`, with `most` in place of any that are larger.
std::vector<int> limited_to(std::vector<int> thread_counts, int most);

// The order of `size` counts in one round. A run inherits the heat of the one before it, so the
// rounds form a Williams design: within 2 × size of them, each count is in each place, and follows
// each other count, equally often.
std::vector<std::size_t> round_order(std::size_t size, std::size_t round);

}  // namespace nqueens::scaling
