#pragma once

#include <vector>

#include "nqueens/long_counts.hpp"
#include "parallel/answers/solution_set.hpp"

namespace nqueens {

// What `count` and `run_count` do with a board above n = 32, which has no plan and so no tasks.
Count count_large_board(const Board& board, const Options& options);
CountOutcome run_large_count(const Board& board, const CountOptions& options);

std::vector<Count> count_by_column(SolutionSet& solutions);

}  // namespace nqueens
