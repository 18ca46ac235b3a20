// The search tree of a grid of up to 32 rows, for counting and listing. The engines cannot do this:
// they rely on diagonals that move by one column a row, and a grid has gaps.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/bits.hpp"
#include "core/puzzle/grid.hpp"

namespace nqueens {

class GridTree {
 public:
  using Rows = std::array<std::uint32_t, max_count_size>;

  struct Node {
    Rows free{};  // none in a row that is filled
    std::uint32_t empty_rows = 0;
    std::uint32_t empty_columns = 0;
  };

  explicit GridTree(const Grid& grid);

  [[nodiscard]] const Node& root() const { return root_; }

  // Puts a queen on a free square, and then every queen that this forces: one on the last square of
  // a row or a column. Returns false at a dead end. `placed` hears of each queen.
  template <class Placed>
  bool place(Node& node, Square queen, const Placed& placed) const {
    for (;;) {
      placed(queen);
      node.free[queen.row] = 0;
      node.empty_rows ^= 1U << queen.row;
      node.empty_columns ^= 1U << queen.column;
      const Rows& safe = safe_[queen.row * max_count_size + queen.column];
      std::uint32_t once = 0;  // the columns with at least one free square, and with at least two
      std::uint32_t twice = 0;
      std::uint32_t lone = 0;  // the columns of the squares that are alone in their rows
      bool has_dead_row = false;
      for (const int row : bits_of(node.empty_rows)) {
        const std::uint32_t free = node.free[row] &= safe[row];
        has_dead_row |= free == 0;
        twice |= once & free;
        once |= free;
        lone |= (free & (free - 1)) == 0 ? free : 0;
      }
      if (has_dead_row || once != node.empty_columns) return false;
      if (lone == 0 && once == twice) return true;
      queen = forced_square(node, lone, once & ~twice);
    }
  }

 private:
  static Square forced_square(const Node& node, std::uint32_t lone, std::uint32_t scarce) {
    const std::uint32_t column = lowest_bit(scarce != 0 ? scarce : lone);
    const std::uint32_t to_match = scarce != 0 ? column : ~0U;
    std::uint32_t rows = node.empty_rows;
    while ((node.free[std::countr_zero(rows)] & to_match) != column) rows &= rows - 1;
    return {std::countr_zero(rows), std::countr_zero(column)};
  }

  Node root_;
  std::vector<Rows> safe_;  // for each square, what a queen there leaves of the other rows
};

}  // namespace nqueens
