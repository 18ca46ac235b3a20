#pragma once

#include "nqueens/long_counts.hpp"

namespace nqueens {

// What run_count does with a board above n = 32, which has no plan.
CountOutcome run_large_count(const Board& board, const CountJob& job, const Options& options);

}  // namespace nqueens
