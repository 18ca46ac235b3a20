#pragma once

#include "core/puzzle/completion.hpp"
#include "core/puzzle/remainder.hpp"

namespace nqueens {

// As `complete`, for more empty rows than a grid holds. Above FreeSquares::max_size of them, it may
// never return from a puzzle that is impossible.
std::optional<Solution> complete_many_rows(const Remainder& remainder,
                                           const SolveSettings& settings);

}  // namespace nqueens
