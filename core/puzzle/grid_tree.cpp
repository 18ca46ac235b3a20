#include "core/puzzle/grid_tree.hpp"

namespace nqueens {

GridTree::GridTree(const Grid& grid) : safe_(grid.size() * max_count_size) {
  root_.empty_rows = root_.empty_columns = low_bits(grid.size());
  for (int row = 0; row < grid.size(); ++row) {
    root_.free[row] = static_cast<std::uint32_t>(grid.allowed[row]);
    for (const int column : bits_of(root_.free[row])) {
      Rows& safe = safe_[row * max_count_size + column];
      for (int other = 0; other < grid.size(); ++other) {
        safe[other] = static_cast<std::uint32_t>(~grid.attacked({row, column}, other));
      }
    }
  }
}

}  // namespace nqueens
