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
  // `digits` are columns with nothing between them, and `squares` are names or pairs. `empty_list`
  // is a bare [], which is the board of size 0 or a list of no boards.
  enum class Notation { grid, columns, digits, squares, parameters, empty_list };

  Notation notation = Notation::grid;
  std::uint64_t line = 0;         // where it starts
  std::vector<int> columns = {};  // of each row's leftmost queen, or empty_row

  // Queens that share a row with one further left, in reading order. Unless the board is read as a
  // puzzle, only the first is sure to be here, and nothing that is blocked.
  std::vector<Square> extra_queens = {};
  std::vector<Square> blocked = {};
  std::vector<std::pair<Square, Slope>> blocked_diagonals = {};

  [[nodiscard]] int size() const { return static_cast<int>(columns.size()); }

  // In reading order, once `columns` has its size.
  void add_queen(Square queen);

  // In any order, all at once.
  void add_queens(std::vector<Square> queens);

  [[nodiscard]] std::optional<std::pair<Square, Square>> first_attack() const;
  [[nodiscard]] Board to_puzzle() const;
};

using BoardVisitor = std::function<void(const ParsedBoard&)>;

}  // namespace nqueens
