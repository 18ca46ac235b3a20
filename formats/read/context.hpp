// What the readers of the several notations share.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "formats/read/parsed_board.hpp"
#include "formats/read/tokens.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::reading {

using Notation = ParsedBoard::Notation;

struct Context {
  TextSource& source;
  Tokens tokens;

  // A puzzle keeps its blocked squares. A board to check keeps no more than its verdict needs.
  bool is_puzzle;

  // As the input or the caller has stated it. Squares and pairs do not show a board's size.
  std::optional<int> size = {};

  // The title above the board, as a clause for the message if the board turns out to lack a row.
  std::string title_hint = {};

  std::function<void(ParsedBoard&&)> deliver = {};

  [[nodiscard]] int max_columns() const { return is_puzzle ? max_board_size : max_solve_size; }
};

}  // namespace nqueens::reading
