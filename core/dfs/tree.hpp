// The row-by-row search tree of a problem.
#pragma once

#include <array>
#include <cstdint>

#include "core/bits.hpp"
#include "core/problem.hpp"

namespace nqueens::dfs {

// Queens stand in all rows above `row`. Each mask holds the columns of `row` that they attack.
struct Node {
  int row = 0;
  std::uint32_t columns = 0;
  std::uint32_t rising = 0;   // along diagonals whose column number rises with the row
  std::uint32_t falling = 0;  // along the other diagonals

  [[nodiscard]] constexpr std::uint32_t attacked() const { return columns | rising | falling; }

  [[nodiscard]] constexpr Node child(int column) const {
    const std::uint32_t queen = 1U << column;
    return {row + 1, columns | queen, (rising | queen) << 1, (falling | queen) >> 1};
  }
};

struct Tree {
  int n;
  std::array<std::uint32_t, max_count_size> allowed;
  std::array<std::uint32_t, max_count_size> due{};  // columns with no allowed square below the row

  explicit Tree(const Problem& problem) : n(problem.n), allowed(problem.allowed) {
    std::uint32_t below = 0;
    for (int row = n - 1; row >= 0; --row) {
      due[row] = low_bits(n) & ~below;
      below |= allowed[row];
    }
  }

  // The columns worth trying in the node's row. An empty column that is `due` has its last
  // chance here, so the queen must go there.
  [[nodiscard]] std::uint32_t choices(const Node& node) const {
    const std::uint32_t free = allowed[node.row] & ~node.attacked();
    const std::uint32_t overdue = due[node.row] & ~node.columns;
    return overdue != 0 ? free & overdue : free;
  }
};

}  // namespace nqueens::dfs
