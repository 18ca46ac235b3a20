// The names of squares. As in chess, a1 is bottom left. After z, the files go on aa, ab and so on.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "nqueens/board.hpp"

namespace nqueens {

// Both count from 1. Which row a rank is depends on the board's size.
struct NamedSquare {
  int file = 0;
  int rank = 0;

  [[nodiscard]] bool fits(int n) const { return file <= n && rank >= 1 && rank <= n; }
  [[nodiscard]] Square on_board(int n) const { return {n - rank, file - 1}; }
};

// Letters in either case, then a number. It may not fit the board.
std::optional<NamedSquare> parse_square(std::string_view word);

// "b4,d5" on a board of size n. Throws std::invalid_argument for anything else.
std::vector<Square> parse_squares(std::string_view list, int n);

std::string square_name(Square square, int n);

// "b4 (row 4, column 1)", without the name on a board where names would not help.
std::string describe(Square square, int n);

// "b4 (row 4, column 1) and b8 (row 0, column 1) attack each other along a column".
std::string describe_attack(const std::pair<Square, Square>& queens, int n);

}  // namespace nqueens
