#include "core/puzzle/tree.hpp"

namespace nqueens {

GridTree::GridTree(const Grid& grid) {
  const int size = grid.size();
  if (size == 0) return;
  if (grid.rows.back() - grid.rows.front() == size - 1) {
    // With no gaps between the rows, only the distance matters. So each column has one list, from
    // size - 1 rows above the queen to as many below, and the table stays in the cache.
    origin_ = size - 1;
    row_step_ = -1;
    column_step_ = 2 * size - 1;
    for (int column = 0; column < size; ++column) {
      for (int row = 0; row < size - 1; ++row) {
        safe_.push_back(~grid.attacked({size - 1, column}, row));
      }
      for (int row = 0; row < size; ++row) safe_.push_back(~grid.attacked({0, column}, row));
    }
    return;
  }
  row_step_ = size * size;
  column_step_ = size;
  safe_.resize(row_step_ * size);
  for (int row = 0; row < size; ++row) {
    for (const int column : bits_of(grid.allowed[row])) {
      for (int other = 0; other < size; ++other) {
        safe_[row * row_step_ + column * size + other] = ~grid.attacked({row, column}, other);
      }
    }
  }
}

}  // namespace nqueens
