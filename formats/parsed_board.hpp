// A board as it was read: of any size, perhaps unfinished, perhaps wrong.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "nqueens/board.hpp"

namespace nqueens {

// Stands for a row without a queen in a list of columns.
inline constexpr int empty_row = -1;

struct ParsedBoard {
  // Squares do not state the board's size, so theirs is the smallest that holds them.
  enum class Notation { grid, columns, squares, parameters };

  Notation notation = Notation::grid;
  std::uint64_t line = 0;    // where it starts
  std::vector<int> columns;  // of each row's leftmost queen, or empty_row

  // Both in reading order. A board too large to be a puzzle keeps no blocked squares, and only the
  // first of the queens that share a row with one further left.
  std::vector<Square> extra_queens;
  std::vector<Square> blocked;

  [[nodiscard]] int size() const { return static_cast<int>(columns.size()); }

  // In reading order, once `columns` has its size.
  void add_queen(Square queen);
  void add_block(Square square);

  // In any order, all at once.
  void add_queens(std::vector<Square> queens);

  [[nodiscard]] std::optional<std::pair<Square, Square>> first_attack() const;

  // In the bottom left corner of a board of size n, which keeps the squares' names.
  [[nodiscard]] Board to_puzzle(int n) const;
};

using BoardVisitor = std::function<void(const ParsedBoard&)>;

}  // namespace nqueens
