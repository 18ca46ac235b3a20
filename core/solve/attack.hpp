// Looking for attacks on boards of any size.
#pragma once

#include <optional>
#include <span>
#include <utility>

#include "nqueens/board.hpp"

namespace nqueens {

// Stands for a row without a queen in a list of columns.
inline constexpr int no_queen = -1;

// As find_attack, for an unfinished board. Each column is on the board or no_queen.
std::optional<std::pair<Square, Square>> find_attack_in_rows(std::span<const int> columns);

}  // namespace nqueens
