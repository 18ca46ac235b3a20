// A complete search of a grid that can be paused, and split in two. One that goes row by row meets
// a puzzle's tight spots too late, so this one branches on the row or column that is tightest.
//
// The completion that a seed gives depends on every choice made here, and on every random number
// drawn. It is promised to stay the same, so this code may get faster but may not choose otherwise.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/puzzle/grid.hpp"
#include "core/puzzle/verdict.hpp"
#include "core/solve/random.hpp"

namespace nqueens {

// For each square of a grid, the squares of every row that a queen there leaves safe.
class SafeSquares {
 public:
  explicit SafeSquares(const Grid& grid);

  // A mask for each row. That of the queen's own row means nothing.
  const std::uint64_t* operator[](Square queen) const {
    return masks_.data() + (origin_ + queen.row * row_step_ + queen.column * column_step_);
  }

 private:
  std::vector<std::uint64_t> masks_;
  std::ptrdiff_t origin_ = 0;
  std::ptrdiff_t row_step_ = 0;
  std::ptrdiff_t column_step_ = 0;
};

class GridSearch {
 public:
  // `safe` must outlive the search and its copies.
  GridSearch(const Grid& grid, const SafeSquares& safe);

  // Starts again from the empty grid, but remembers where the dead ends were.
  void restart();

  // How many dead ends each line has caused. Searches of the same rows and columns may swap these
  // at any time: they decide where to branch, never what is left to try.
  struct Lessons {
    std::array<std::uint64_t, Grid::max_size> rows{};
    std::array<std::uint64_t, Grid::max_size> columns{};
  };
  [[nodiscard]] const Lessons& lessons() const { return failures_; }
  void adopt(const Lessons& lessons) { failures_ = lessons; }

  // Each step places one queen.
  Verdict advance(int steps, SeededRandom& random);

  // Once solved: the grid's column for each of its rows.
  [[nodiscard]] const std::vector<int>& choices() const { return columns_; }

  // Shares of the whole tree, as if the branches of a choice were all alike: what this search has
  // yet to try, and what `split` would hand over.
  [[nodiscard]] double share_left() const;
  [[nodiscard]] double share_to_spare() const;

  // Hands the topmost untried branch to a new search. Needs a share to spare.
  GridSearch split();

 private:
  using Mask = std::uint64_t;

  // The squares of one row or column, of which exactly one must take a queen.
  struct Choice {
    bool in_row = true;
    int line = 0;
    Mask squares = 0;  // none marks a dead end
  };

  struct Level {
    Choice choice;
    Mask untried = 0;
    Mask open_rows = 0;
    Mask open_columns = 0;
    std::array<Mask, Grid::max_size> free{};  // of the open rows
  };

  void enter(const Level& above, const Mask* safe, Level& level);
  Choice choose(const Level& above, const Mask* safe, Level& level);
  [[nodiscard]] Choice tightest(const Level& level) const;
  static Choice column_choice(const Level& level, int column);
  [[nodiscard]] std::size_t level_to_spare() const;

  const SafeSquares* safe_;
  std::vector<Level> levels_;
  std::size_t depth_ = 0;
  std::vector<int> columns_;
  Lessons failures_;
};

}  // namespace nqueens
