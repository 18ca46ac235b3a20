// The search tree of a grid. A search that goes row by row meets a puzzle's tight spots too late,
// so here any row or column may be filled next. A rule from rules.hpp says which.
//
// The engines cannot do this, because they rely on diagonals that move by one column a row. Here a
// table says what each queen attacks, which also serves a grid with gaps.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/bits.hpp"
#include "core/puzzle/grid.hpp"

namespace nqueens {

// The free squares of one row or column, of which exactly one must take a queen.
struct Branching {
  bool in_row = true;
  int line = 0;
  std::uint64_t squares = 0;

  [[nodiscard]] Square square(int bit) const {
    return in_row ? Square{line, bit} : Square{bit, line};
  }
};

// Some queens, and every further queen that they force.
struct GridNode {
  Branching next;  // has two squares or more, unless the node is a solution or a dead end
  std::uint64_t open_rows = 0;
  std::uint64_t open_columns = 0;
  std::array<std::uint8_t, Grid::max_size> columns{};  // of the queens in the filled rows
  std::array<std::uint64_t, Grid::max_size> free{};    // the squares left in the open rows

  [[nodiscard]] bool is_solution() const { return open_rows == 0; }
  [[nodiscard]] bool is_dead_end() const { return next.squares == 0 && open_rows != 0; }

  [[nodiscard]] Branching on_row(int row) const { return {true, row, free[row]}; }

  [[nodiscard]] Branching on_column(int column) const {
    Branching branching{.in_row = false, .line = column};
    for (const int row : bits_of(open_rows)) branching.squares |= (free[row] >> column & 1) << row;
    return branching;
  }
};

// Safe to use from many threads at once.
class GridTree {
 public:
  explicit GridTree(const Grid& grid);

  // The root for `part`, which is the tree's grid or a copy with fewer squares allowed.
  template <class Rule>
  void start(const Grid& part, GridNode& root, Rule& rule) const {
    root.open_rows = root.open_columns = low_bits<std::uint64_t>(part.size());
    std::ranges::copy(part.allowed, root.free.begin());
    root.next = propagate(root, root.free.data(), root, rule);
    if (is_forced(root.next)) place(root, forced_square(root.next), root, rule);
  }

  // Makes a child by putting a queen on a free square, and then every queen that this forces: one
  // on the last square of a row or a column. Returns the number of queens placed, which we call
  // steps.
  template <class Rule>
  int place(const GridNode& parent, Square queen, GridNode& child, Rule& rule) const {
    child.columns = parent.columns;
    const GridNode* above = &parent;
    for (int steps = 1;; ++steps, above = &child) {
      child.columns[queen.row] = static_cast<std::uint8_t>(queen.column);
      child.open_rows = above->open_rows & ~(std::uint64_t{1} << queen.row);
      child.open_columns = above->open_columns & ~(std::uint64_t{1} << queen.column);
      child.next = propagate(*above, safe_from(queen), child, rule);
      if (is_forced(child.next)) {
        queen = forced_square(child.next);
        continue;
      }
      if (child.is_dead_end()) {
        // The last queen shares the blame with the line that it emptied.
        rule.blame_row(queen.row);
        rule.blame_column(queen.column);
      }
      return steps;
    }
  }

 private:
  static bool is_forced(const Branching& next) {
    return next.squares != 0 && !has_several(next.squares);
  }

  static Square forced_square(const Branching& next) {
    return next.square(std::countr_zero(next.squares));
  }

  // For each other row, the squares that the queen does not attack.
  [[nodiscard]] const std::uint64_t* safe_from(Square queen) const {
    return safe_.data() + (origin_ + queen.row * row_step_ + queen.column * column_step_);
  }

  // Works out the node's free squares, and returns the line to fill next.
  template <class Rule>
  static Branching propagate(const GridNode& above, const std::uint64_t* safe, GridNode& node,
                             Rule& rule) {
    std::uint64_t once = 0;  // the columns with at least one free square, and with at least two
    std::uint64_t twice = 0;
    int forced_row = Grid::max_size;
    for (const int row : bits_of(node.open_rows)) {
      const std::uint64_t free = above.free[row] & safe[row];
      if (free == 0) {
        rule.blame_row(row);
        return {};
      }
      node.free[row] = free;
      twice |= once & free;
      once |= free;
      // Without a branch: a row with several squares counts as beyond the grid.
      forced_row = std::min(forced_row, row + (has_several(free) ? Grid::max_size : 0));
    }
    if (const std::uint64_t empty = node.open_columns & ~once; empty != 0) {
      rule.blame_column(std::countr_zero(empty));
      return {};
    }
    if (forced_row < Grid::max_size) return node.on_row(forced_row);
    if (once != twice) return node.on_column(std::countr_zero(once & ~twice));
    return node.is_solution() ? Branching() : rule.choose(node);
  }

  std::vector<std::uint64_t> safe_;  // the constructor chooses its layout, and safe_from reads it
  std::ptrdiff_t origin_ = 0;
  std::ptrdiff_t row_step_ = 0;
  std::ptrdiff_t column_step_ = 0;
};

}  // namespace nqueens
