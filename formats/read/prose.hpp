// What stands around the boards: comments, rules, titles, and the labels in front of an answer.
#pragma once

#include <optional>

#include "formats/read/context.hpp"

namespace nqueens::reading {

// Nothing, or only a comment or a Markdown fence. "# . Q ." is not a comment but a row.
bool is_blank_line(Cursor line);

// "=====" or "+---+---+".
bool is_rule(Cursor line);

// A title is passed over, so a board with a slip in it, such as "1 3 O 2", must not look like one.
bool is_title(Cursor line);

// From "n = 8", "Board size: 8" or "8x8", anywhere before `end`.
std::optional<int> stated_size(Cursor token, Cursor end = nullptr);

// A line that names the columns, such as "1 2 3 4", ",a,b,c,d" or "row V1 V2 V3 V4".
struct Header {
  Cursor first;
  int size;
};
std::optional<Header> find_header(Cursor line);

// Where a board other than a grid starts, which may be after a label: "Output: [[...".
struct Start {
  enum { none, fen, pairs, brackets, items } kind = none;
  Cursor at = nullptr;
};
Start find_board(const Context& context);

}  // namespace nqueens::reading
