#include "core/puzzle/grid.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "core/bits.hpp"

namespace nqueens {

Grid Grid::of_whole(const Board& board) {
  Grid grid;
  grid.rows.resize(board.size());
  std::iota(grid.rows.begin(), grid.rows.end(), 0);
  grid.columns = grid.rows;
  for (const int row : grid.rows) grid.allowed.push_back(board.allowed(row));
  return grid;
}

std::uint64_t Grid::attacked(Square queen, int row) const {
  const int distance = rows[row] - rows[queen.row];
  std::uint64_t squares = std::uint64_t{1} << queen.column;
  if (columns.back() - columns.front() == size() - 1) {  // no gaps, so a diagonal is a shift
    const int shift = std::abs(distance);
    if (shift >= size()) return squares;
    return (squares | squares << shift | squares >> shift) & low_bits<std::uint64_t>(size());
  }
  for (const int column : {columns[queen.column] - distance, columns[queen.column] + distance}) {
    const auto at = std::ranges::lower_bound(columns, column);
    if (at != columns.end() && *at == column) squares |= std::uint64_t{1} << (at - columns.begin());
  }
  return squares;
}

void Grid::place(Square queen) {
  for (int row = 0; row < size(); ++row) {
    allowed[row] &= row == queen.row ? std::uint64_t{1} << queen.column : ~attacked(queen, row);
  }
}

}  // namespace nqueens
