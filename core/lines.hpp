// One numbering for all the lines of a board, so that one array can say which are taken:
//
//   0 ... n - 1   n ... 2n - 1   2n ... 4n - 2        4n ... 6n - 2
//   rows          columns        rising diagonals /   falling diagonals
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

#include "nqueens/board.hpp"

namespace nqueens {

enum class Family { row, column, rising, falling };

constexpr Family family_of(Slope slope) {
  return slope == Slope::rising ? Family::rising : Family::falling;
}

constexpr int line_count(int n) { return 6 * n; }

// In the order of Family.
constexpr std::array<int, 4> lines_through(Square square, int n) {
  const auto [row, column] = square;
  return {row, n + column, 2 * n + row + column, 5 * n - 1 + row - column};
}

constexpr int line_through(Square square, Family family, int n) {
  return lines_through(square, n)[static_cast<int>(family)];
}

inline bool share_a_line(Square one, Square other) {
  const int rows = std::abs(one.row - other.row);
  const int columns = std::abs(one.column - other.column);
  return rows == 0 || columns == 0 || rows == columns;
}

// The columns of `row` that a fixed queen rules out. In its own row, that is all but its own.
inline std::uint64_t ruled_out(Square queen, int row) {
  const std::uint64_t column = std::uint64_t{1} << queen.column;
  const int distance = std::abs(queen.row - row);
  return distance == 0 ? ~column : column | column << distance | column >> distance;
}

}  // namespace nqueens
