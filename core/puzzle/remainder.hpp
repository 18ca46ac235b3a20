// What a puzzle's fixed queens leave to be filled. Making it takes time in proportion to n, and
// after that the work depends on the empty rows alone.
#pragma once

#include <span>
#include <vector>

#include "core/lines.hpp"
#include "core/puzzle/grid.hpp"

namespace nqueens {

class Remainder {
 public:
  // The board must outlive it.
  explicit Remainder(const Board& board);

  // True if a fixed queen is attacked or stands on a blocked square. Nothing else is then of use.
  [[nodiscard]] bool has_clash() const { return has_clash_; }

  [[nodiscard]] const Board& board() const { return board_; }

  // The empty rows and columns, in rising order. There are `size` of each.
  [[nodiscard]] const std::vector<int>& rows() const { return rows_; }
  [[nodiscard]] const std::vector<int>& columns() const { return columns_; }
  [[nodiscard]] int size() const { return static_cast<int>(rows_.size()); }

  // For a square of the board in an empty row and an empty column.
  [[nodiscard]] bool is_free(Square square) const {
    return !closed_[line_through(square, Family::rising, board_.size())] &&
           !closed_[line_through(square, Family::falling, board_.size())] &&
           !board_.is_blocked(square);
  }

  // False if the diagonals of one slope that could still take a queen are fewer than the rows.
  [[nodiscard]] bool has_enough_diagonals() const;

  // For at most Grid::max_size empty rows.
  [[nodiscard]] Grid grid() const;

  // The whole board, if the i-th empty row takes the choices[i]-th empty column.
  [[nodiscard]] Solution filled(std::span<const int> choices) const;

 private:
  const Board& board_;
  std::vector<bool> closed_;  // by line: it holds a fixed queen, or is blocked from end to end
  std::vector<int> rows_;
  std::vector<int> columns_;
  bool has_clash_ = false;
};

}  // namespace nqueens
