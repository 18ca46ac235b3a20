// Finishing a puzzle.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "nqueens/board.hpp"

namespace nqueens {

// As find_solution. The seed decides which completion is found, never whether one is.
std::optional<Solution> complete(const Board& board, std::uint64_t seed,
                                 const std::stop_token& stop);

}  // namespace nqueens
