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

  Line gap = 0;  // the lines passed since the row before. Its own brackets count as one

  // Set by the Grid.
  bool follows_rule = false;
  bool is_filler = false;

  void add_word(const Token& word, std::string_view marks) {
    const bool is_lone_letter = word.text.size() == 1 && is_letter(word.text[0]);
    labels[words++ == 0 ? 0 : 1] = is_lone_letter     ? to_lower(word.text[0])
                                   : marks.size() > 1 ? -1
                                                      : word.value;
    cells += marks;
    filled += static_cast<int>(marks.size());
    is_drawn = is_drawn || marks.size() > 1 ||
               is_one_of(marks[0], words > 1 && word.text == "0" ? "0" : "._-");
  }
};

// "3:", "3)", "Row 3:" and R's "[3,]" are labels for certain. Tabs in front are empty cells, unless
// the row has another separator.
inline Cursor take_start_of_row(Cursor line, Row& row) {
  Cursor first = line;
  while (first->text == "\t") ++first;
  for (const std::string_view kinds : {"n=", "n)", "wn=", "(n,)"}) {
    const Cursor end = match(first, kinds);
    if (end == nullptr || (kinds[0] == 'w' && !first->is("row"))) continue;
    row.add_word(first[kinds.find('n')], {&label_cell, 1});
    return end;
  }
  Cursor next = first;
  while (first != line && next->kind != ',' && next->kind != '\n') ++next;
  return next->kind == ',' && next->text != "\t" ? first : line;
}

// Nothing unless the whole line could be a row.
inline std::optional<Row> scan_row(Cursor token, Line line) {
  Row row{.line = line, .is_numeric = true};
  token = take_start_of_row(token, row);
  const int sure_labels = row.words;
  int labels = sure_labels;
  bool is_cell_empty = sure_labels == 0;
  bool has_hole = false;
  for (; token->kind != '\n' && !(token->is_comment() && row.is_numeric && row.words > 2);
       ++token) {
    if (token->kind == ',') {
      row.has_bars = row.has_bars || token->text == "|";
      has_hole = has_hole || (is_cell_empty && (row.words > 0 || is_one_of(token->text[0], ",;")));
      if (std::exchange(is_cell_empty, true)) row.cells += empty_cell;
      continue;
    }
    const Cursor box = match(token, "(w?n?)");  // around one square, among others
    if (box != nullptr && (box->kind == '(' || (row.words > 0 && token[-1].kind == ')'))) {
      const std::string_view mark = token[1].kind == ')' ? "." : marks_in(token[1]);
      if (mark.size() != 1) return std::nullopt;
      row.add_word({}, mark);
      token = box - 1;
    } else {
      if (!token->is_word() || (row.words > 1 && row.cells.back() == label_cell))
        return std::nullopt;
      // "0100" is four squares only where it is the whole row. Elsewhere it is a number.
      const bool is_alone =
          row.words == sure_labels && token->text.size() > 2 && match(token, "n,?\n");
      const std::string_view marks =
          token->kind == 'n' && token->text.size() > 1 && !is_alone ? "" : marks_in(*token);
      const bool is_first_letter =
          row.words == 0 && token->text.size() == 1 && is_letter(token->text[0]);
      const bool is_label =
          token->kind == 'n' ? row.words == 0 || !row.is_numeric || has_hole : is_first_letter;
      if (marks.empty() && (!is_label || ++labels > 2)) return std::nullopt;
      row.add_word(*token, marks.empty() ? std::string_view(&label_cell, 1) : marks);
    }
    if (!std::exchange(is_cell_empty, false)) row.is_drawn = true;  // two words in one cell
    row.is_numeric = row.is_numeric && token->kind == 'n' && !has_hole;
  }
  if (is_cell_empty) row.cells += empty_cell;
  const bool is_rule =
      has_any(row.cells, "+") && has_any(row.cells, "-") && !has_any(row.cells, "Q");
  if (is_rule || (row.filled == labels && std::ssize(row.cells) <= labels + 1)) return std::nullopt;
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
    if (name.size() == 1 && is_letter(name[0]))
      return std::pair(name.substr(1), to_lower(name[0]) - 'a' + 1);
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    return std::pair(name.substr(0, digits), number_in(name.substr(digits)));
  };
  Cursor name = next_name(line);
  if (name->kind == 'w' && split(name->text).second < 0) name = next_name(name + 1);
  if (!name->is_word() || (name->kind == 'n' && !is_one_of(line->text[0], ",;["))) return 0;
  const auto [stem, start] = split(name->text);
  if (start < 0 || start > 1 ||
      (start == 1 && stem.size() == 1 && !is_one_of(to_lower(stem[0]), "qvx")))
    return 0;
  int size = 0;
  for (; !name->ends_line(); name = next_name(name + 1)) {
    if (split(name->text) != std::pair(stem, start + size++)) return 0;
  }
  return size > 2 ? size : 0;
}

}  // namespace nqueens::reading
