// What a puzzle's fixed queens leave to be filled. Making it takes time in proportion to n, and
// after that the work depends on the empty rows alone.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/lines.hpp"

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

  // Whether a line, numbered as in lines.hpp, has no fixed queen and is not a blocked diagonal.
  [[nodiscard]] bool is_open(int line) const { return !closed_[line]; }

  // Bit c is set if the row-th empty row is free in the c-th empty column. For up to 64 of them.
  [[nodiscard]] std::uint64_t free_in_row(int row) const;

 private:
  const Board& board_;
  std::vector<bool> closed_;  // by line: it holds a fixed queen, or is blocked from end to end
  std::vector<int> rows_;
  std::vector<int> columns_;
  bool has_clash_ = false;
};

// The board's fixed queens, and for each i a queen on (rows[i], columns[choices[i]]).
Solution fill_board(const Board& board, std::span<const int> rows, std::span<const int> columns,
                    std::span<const int> choices);

}  // namespace nqueens
