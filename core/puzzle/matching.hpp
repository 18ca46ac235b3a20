// Quick proofs that some puzzles are impossible. When a blocked region leaves 24 rows with 21
// diagonals, a search would try every way to fill them.
#pragma once

#include <stop_token>

#include "core/puzzle/free_squares.hpp"

namespace nqueens {

// In a solution each row has a column and a diagonal of either slope to itself, and so has each
// column a diagonal of either slope. Returns false if one of those five matchings cannot be made,
// even with the other four ignored. Otherwise drops squares that one of them can never use, which
// no solution uses either. Throws Cancelled.
bool narrow_by_matching(FreeSquares& free, const std::stop_token& stop);

// The grid without the squares that matching rules out: with none, if it is proved impossible.
Grid narrowed_by_matching(Grid grid, const std::stop_token& stop);

// For a puzzle whose free squares are too many to list. Returns true if it proves that one of the
// five matchings cannot be made. It stops looking after a few seconds. Throws Cancelled.
bool is_refuted_by_matching(const Remainder& remainder, const std::stop_token& stop);

}  // namespace nqueens
