// The names of squares. As in chess, a1 is bottom left. After z, the files go on aa, ab and so on.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "nqueens/formats.hpp"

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

}  // namespace nqueens
