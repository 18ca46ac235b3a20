// The two ways to branch in a grid's tree. A rule has these members:
//
//   choose(node)               the line to fill next, when every open line has two squares or more
//   take(untried)              removes one bit from the mask, and returns its position
//   blame_row, blame_column    hear of a line that took part in a dead end
#pragma once

#include <array>
#include <cstdint>

#include "core/puzzle/tree.hpp"
#include "core/solve/random.hpp"

namespace nqueens {

// For counting and listing: the line with the fewest free squares. On a tie, rows come before
// columns, and lower numbers first. Plan dfs 3 depends on this, so it must not choose otherwise.
struct FewestSquares {
  static Branching choose(const GridNode& node);

  static int take(std::uint64_t& untried) {
    const int bit = std::countr_zero(untried);
    untried &= untried - 1;
    return bit;
  }

  static void blame_row(int /*row*/) {}
  static void blame_column(int /*column*/) {}
};

// For finding one solution: prefers lines that have few free squares and have often led to dead
// ends, so the search learns where the puzzle is tight. It tries the squares in random order.
struct LearningRule {
  // The dead ends of each row, and then of each column. They decide where to branch, never what is
  // left to try, so walks of one grid may exchange them at any time.
  using Lessons = std::array<std::uint64_t, 2 * Grid::max_size>;

  SeededRandom random;
  Lessons lessons{};

  [[nodiscard]] Branching choose(const GridNode& node) const;
  int take(std::uint64_t& untried);

  void blame_row(int row) { ++lessons[row]; }
  void blame_column(int column) { ++lessons[Grid::max_size + column]; }
};

}  // namespace nqueens
