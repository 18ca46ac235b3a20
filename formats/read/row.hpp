// One row of a grid, however it is drawn. These are all the row ".Q..":
//
//   .Q..     0 1 0 0     ,Q,,     | |Q| | |     [ ][Q][ ][ ]     3 * Q * *     Row 3: 0100
//
// A row cannot tell alone whether its 3 is a label or its first bar is a frame. It only records
// what it saw, and the Grid decides.
#pragma once

#include "formats/read/drawing.hpp"

namespace nqueens::reading {

inline constexpr char label_cell = 'L';  // a word that cannot be a mark, such as 3

struct Row {
  Line line = 0;
  std::string cells = {};             // a mark for each, or empty_cell or label_cell
  std::array<int, 2> labels{-1, -1};  // the first and last words, if they could be labels
  int words = 0;
  int filled = 0;  // cells that are not empty
  bool has_bars = false;
  bool is_drawn = false;    // free squares have a mark, so empty cells may be padding
  bool is_numeric = false;  // only numbers, so it could be a list of columns
  Style style = Style::grid;

  Line gap = 0;  // the lines between it and the row before. Brackets of its own count as one
  bool follows_rule = false;  // a line such as "+---+" stands above it
  bool is_filler = false;     // see grid.hpp

  void add(std::string_view marks, int label = -1) {
    labels[words++ == 0 ? 0 : 1] = label;
    cells += marks;
    filled += static_cast<int>(marks.size());
    is_drawn = is_drawn || marks.size() > 1 || is_one_of(marks[0], "._-") ||
               (marks[0] == '0' && words > 1);
  }
};

// "3:", "3)", "Row 3:" and R's "[3,]" are labels for certain. Tabs in front are empty cells, unless
// the row has another separator.
inline Cursor take_start_of_row(Cursor line, Row& row) {
  Cursor first = line;
  while (first->is('\t')) ++first;
  for (const std::string_view kinds : {"n=", "n)", "wn=", "(n,)"}) {
    const Cursor end = match(first, kinds);
    if (end == nullptr || (kinds[0] == 'w' && !first->is("row"))) continue;
    row.add({&label_cell, 1}, first[kinds.find('n')].value);
    return end;
  }
  Cursor next = first;
  while (first != line && next->kind != ',' && next->kind != '\n') ++next;
  return next->kind == ',' && !next->is('\t') ? first : line;
}

// Takes marks, a label, or one box of "[ ][Q][ ][ ]". Returns the next token, or null if it cannot.
inline Cursor take_cell(Cursor token, bool may_be_whole_row, Row& row) {
  if (token->kind == '(') {
    const Cursor end = match(token, "(w?n?)");
    if (end == nullptr || (end->kind != '(' && (row.words == 0 || token[-1].kind != ')'))) {
      return nullptr;
    }
    const std::string_view mark = token[1].kind == ')' ? "." : marks_in(token[1]);
    if (mark.size() == 1) row.add(mark);
    row.gap = 1;
    return mark.size() == 1 ? end : nullptr;
  }
  if (!token->is_word() || (row.words > 1 && row.cells.back() == label_cell)) return nullptr;
  const std::size_t length = token->text.size();
  // "0100" is four squares only where it is the whole row. Elsewhere it is a number.
  const bool is_whole_row =
      may_be_whole_row && length > 2 && token->kind == 'n' && match(token, "n,?\n");
  const bool is_number = token->kind == 'n' && length > 1 && !is_whole_row;
  const std::string_view marks = is_number ? std::string_view() : marks_in(*token);
  const int label =
      length == 1 && is_letter(token->text[0]) ? to_lower(token->text[0]) : token->value;
  if (marks.empty() && (label < 0 || (row.words > 0 && (token->kind != 'n' || row.is_numeric)))) {
    return nullptr;
  }
  row.add(marks.empty() ? std::string_view(&label_cell, 1) : marks, marks.size() > 1 ? -1 : label);
  return token + 1;
}

// Nothing unless the whole line could be a row.
inline std::optional<Row> scan_row(Cursor token, Line line) {
  Row row{.line = line, .is_numeric = true};
  if (token[1].kind != '\n') token = take_start_of_row(token, row);
  const int sure_labels = row.words;
  bool is_cell_empty = sure_labels == 0;
  bool has_hole = false;  // an empty cell, which a list of columns may have only at its end
  while (token->kind != '\n') {
    if (token->is_comment && row.is_numeric && row.words > 2) break;  // elsewhere '#' is a mark
    if (token->kind == ',') {
      const char separator = (token++)->text[0];
      row.has_bars = row.has_bars || separator == '|';
      has_hole = has_hole || (is_cell_empty && (row.words > 0 || is_one_of(separator, ",;")));
      if (std::exchange(is_cell_empty, true)) row.cells += empty_cell;
      continue;
    }
    row.is_numeric = row.is_numeric && token->kind == 'n' && !has_hole;
    token = take_cell(token, row.words == sure_labels, row);
    if (token == nullptr) return std::nullopt;
    if (!std::exchange(is_cell_empty, false)) row.is_drawn = true;  // two words in one cell
  }
  if (is_cell_empty) row.cells += empty_cell;
  const bool has_only_labels =
      row.cells.size() < 3 && has_any(row.cells, {&label_cell, 1}) && is_made_of(row.cells, "L ");
  const bool is_rule =
      has_any(row.cells, "+") && has_any(row.cells, "-") && !has_any(row.cells, "Q");
  if (has_only_labels || is_rule) return std::nullopt;
  row.is_numeric = row.is_numeric && row.words > 0 && (sure_labels == 0 || row.filled < 3);
  return row;
}

// How many columns a line such as ",a,b,c,d", "row V1 V2 V3 V4" or "[,1] [,2] [,3]" names, or 0.
// A plain "1 2 3 4" is left to Numbers, since it could be a board, and "a1 a2 a3" are squares.
inline int columns_in_header(Cursor line) {
  const auto next_name = [](Cursor token) {
    while (token->kind == ',' || token->kind == ')' || match(token, "(,")) ++token;
    return token;
  };
  const auto split = [](std::string_view name) {  // "V3" is V and 3, and "c" is nothing and 3
    if (name.size() == 1 && is_letter(name[0])) {
      return std::pair(name.substr(1), to_lower(name[0]) - 'a' + 1);
    }
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    return std::pair(name.substr(0, digits), number_in(name.substr(digits)));
  };
  if (line[1].kind == '\n') return 0;
  Cursor name = next_name(line);
  if (name->kind == 'w' && split(name->text).second < 0) name = next_name(name + 1);
  if (!name->is_word() || (name->kind == 'n' && !is_one_of(line->text[0], ",;["))) return 0;
  const auto [stem, start] = split(name->text);
  if (start < 0 || start > 1 ||
      (start == 1 && stem.size() == 1 && !is_one_of(to_lower(stem[0]), "qvx"))) {
    return 0;
  }
  int size = 0;
  for (; !name->ends_line(); name = next_name(name + 1)) {
    if (split(name->text) != std::pair(stem, start + size++)) return 0;
  }
  return size > 2 ? size : 0;
}

}  // namespace nqueens::reading
