// Counting and listing the grid that the fixed queens of a large board leave, on many threads.
#pragma once

#include <functional>
#include <span>

#include "core/puzzle/grid.hpp"
#include "parallel/run/runner.hpp"

namespace nqueens {

// Both are for at most max_count_size rows, and throw Cancelled.

// As sum_tasks.
Count count_grid(const Grid& grid, Call& call, Stage stage, double until);

// In lexicographic order, on the caller's thread. Returns false if the visitor did.
bool list_grid(const Grid& grid, int threads, const std::stop_token& stop,
               const std::function<bool(std::span<const int>)>& visit);

}  // namespace nqueens
