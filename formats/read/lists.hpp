// Lists, bare or in brackets. Only the innermost brackets hold data, which may span lines: columns,
// a pair, one row of marks, or the rows of a board as strings. The outer ones only group them.
#pragma once

#include "formats/read/labels.hpp"

namespace nqueens::reading {

class Lists {
 public:
  Lists(Tokens& tokens, Labels& labels) : tokens_(tokens), labels_(labels) {}

  // Reads the list that opens here, after a token of the kind `last`. If the brackets hold words,
  // keys, squares or more lists, this passes only the opening one.
  void open(char last) {
    const char opening = tokens_.ahead()->text[0];
    const char closing = opening == '[' ? ']' : opening == '(' ? ')' : '}';
    line_ = tokens_.line();
    tokens_.skip();
    const Cursor first = next_token(closing);
    if (first->is(']')) return read_empty_list(is_open() && last != '=');
    // "[4]" is a list only where a board is due, and not in "Threads: [4]".
    const bool is_due =
        is_open() || last == '\n' ||
        (last == '=' && labels_.clause.has(sense::queens | sense::solution | sense::blocked));
    if (starts_items(first, is_due)) {
      return are_marks(first) ? read_marks(closing) : read_numbers(closing);
    }
    if (first->kind == '(' || closing == ']') labels_.grid.finish();
    if (closing != ']' || (first->kind != '(' && !parse_square(first->text))) return;
    constexpr std::size_t max_depth = 8;
    if (open_lines_.size() == max_depth) {
      tokens_.refuse("brackets are nested more than " + to_string(max_depth) + " deep");
    }
    open_lines_.push_back(line_);
  }

  void close() {
    if (!open_lines_.empty()) open_lines_.pop_back();
    labels_.grid.finish();
    labels_.close_list();
  }

  [[nodiscard]] bool is_open() const { return !open_lines_.empty(); }

  void end_input() const {
    if (!open_lines_.empty()) refuse(open_lines_[0], "a bracket opens here and is never closed");
  }

  // Numbers up to `closing`, or else up to a bracket, a key or the end of the line.
  void read_numbers(char closing = 0) {
    if (closing == 0) line_ = tokens_.line();
    Numbers::List list;
    list.reserve(16);
    Gaps gaps;
    for (int commas = 0;; tokens_.skip()) {
      const Cursor token = tokens_.ahead()->kind == 'n' ? tokens_.ahead() : next_token(closing);
      if (token->kind == ',') {
        commas += is_one_of(token->text[0], ",;") ? 1 : 0;
        gaps.last = gaps.last == ' ' || !token->is('\t') ? token->text[0] : gaps.last;
      } else if (closing != 0 && token->is("int") && match(token, "w(w)")) {
        tokens_.skip(3);  // Essence ends a list with "; int(1..4)"
      } else if (token->kind == 'n' ||
                 (token->kind == 'w' && (closing != 0 || list.empty() || !ends_bare_list(token)))) {
        if (std::exchange(commas, 0) > 1) tokens_.refuse("an item is missing before a comma");
        gaps.note(list.size());
        labels_.numbers.append(*token, tokens_.line(), list);
      } else {
        break;
      }
    }
    if (closing != 0) pass_closing(closing);
    pass_on(std::move(list), gaps, closing != 0);
  }

  bool has_empty_list = false;

 private:
  // The separators between a list's numbers. Two kinds in turn mean pairs, and a tab or a bar after
  // the first number alone sets that off as the board's number.
  struct Gaps {
    char last = ' ';              // the one since the last number
    std::array<char, 2> first{};  // the first two
    bool alternate = true;        // as in "0 1, 1 3"
    bool are_even = true;         // all but the first are alike, as in "1<tab>2 4 1 3"

    void note(std::size_t items) {
      if (items == 1 || items == 2) first[items - 1] = last;
      alternate = alternate && (items < 3 || last == first[(items - 1) % 2]);
      are_even = are_even && (items < 3 || last == first[1]);
      last = ' ';
    }
  };

  static bool ends_bare_list(Cursor word) {
    return word->is_comment || word[1].kind == '=' || word->is('.');
  }

  // Inside brackets, this passes line ends, comments, tabs and bars.
  Cursor next_token(char closing) {
    for (; closing != 0; tokens_.ahead()->ends_line() ? tokens_.next_line() : tokens_.skip()) {
      const Token& token = *tokens_.ahead();
      if (tokens_.is_at_end()) refuse(line_, "a bracket opens here and is never closed");
      if (!token.ends_line() && !token.is('\t') && !token.is('|')) break;
    }
    return tokens_.ahead();
  }

  void pass_closing(char closing) {
    const std::string_view text = tokens_.ahead()->text;
    if (text[0] != closing) {
      tokens_.refuse("expected an item or " + excerpt({&closing, 1}) + ", not " + excerpt(text) +
                     way_out);
    }
    tokens_.skip();
  }

  // The first two words tell a list from a remark such as "(8 threads)" or "(1,024 nodes)".
  static bool starts_items(Cursor first, bool may_be_single) {
    const auto is_item = [](Cursor word) {
      return word->is_word() && (is_numeric(*word) || !marks_in(*word).empty());
    };
    if (first->kind == ',') {
      return first->is_quoted || !first->is_glued || is_item(after_separators(first));
    }
    if (!is_item(first) || looks_like_row(first->text)) return looks_like_row(first->text);
    const Cursor second = after_separators(first + 1);
    if (first[1].kind == ')') return may_be_single && !first[2].is_word();
    if (second->ends_line() || second->kind == ')') return true;
    if (match(first, "n,nw") && second->is_glued && second->text.size() == 3) return false;
    return is_item(second) && (first[1].kind == ',' || is_numeric(*first) == is_numeric(*second));
  }

  // Whether the items are marks, as in [".Q..", ...], ["0100", ...] or [0, Q, 0, 0]. Bare 0s and 1s
  // could be columns, so they are read as numbers first.
  static bool are_marks(Cursor token) {
    if (token->kind == ',' || looks_like_row(token->text)) return true;
    bool is_drawn = false;
    for (; token->kind == ',' || (token->is_word() && !token->is_comment); ++token) {
      if (token->is_word() && marks_in(*token).empty()) return false;
      is_drawn = is_drawn || token->kind == 'w' || (token->is_quoted && token->text.size() > 3);
    }
    return is_drawn;
  }

  // [] is a list of no boards, and [[]] holds the board of size 0.
  void read_empty_list(bool is_nested) {
    tokens_.skip();
    labels_.finish_blocks();
    Boards& boards = labels_.boards;
    has_empty_list = true;
    labels_.clause.has_value = labels_.clause.key.ends_with("solution");
    if (!is_nested) return;
    const bool is_alone =
        boards.count() == 0 && labels_.clause.letters.empty() && tokens_.ahead()->is(']');
    if (!is_alone || boards.is_puzzle()) {
      refuse(line_, "the list is empty, where a board or a row is due");
    }
    labels_.begin_board();
    boards.add({Style::json, line_});
  }

  // Brackets of its own set a row off as a blank line would, so a full grid may end before it.
  void add_row(Row row) {
    if (!is_open() || row.cells.size() == 1) row.gap = 1;
    labels_.add_row(std::move(row));
  }

  // An item of several marks is a row, as in [".Q..", ". . . Q"]. Single marks make one together.
  void read_marks(char closing) {
    Row cells{.line = line_, .is_drawn = true};
    Row item;
    int strings = 0;
    const auto end_item = [&] {
      if (item.filled > 1) {
        item.style = Style::json;
        if (strings++ == 0 && tokens_.ahead()->kind != ')') labels_.grid.finish();
        strings > 1 ? labels_.add_row(std::move(item)) : add_row(std::move(item));
      } else {
        cells.cells += item.filled == 0 ? empty_cell : item.cells[0];
        cells.filled += item.filled;
      }
      item = {};
    };
    for (Cursor token = next_token(closing); token->kind == ',' || token->is_word();
         token = next_token(closing)) {
      const std::string_view marks = token->kind == ',' ? "" : marks_in(*token);
      if (token->kind != ',' && marks.empty()) tokens_.refuse(why_not_a_row(token->text));
      if (token->kind == ',' || (marks.size() > 1 && item.filled > 1)) end_item();
      if (item.filled + std::ssize(cells.cells) > max_grid_size) {
        tokens_.refuse("the limit for a grid is " + to_string(max_grid_size));
      }
      if (!marks.empty()) item.add(marks);
      item.line = tokens_.line();
      tokens_.skip();
    }
    end_item();
    pass_closing(closing);
    if (strings > 0 && cells.filled > 0) tokens_.refuse("this list mixes rows with single squares");
    if (strings > 1) labels_.grid.finish();
    cells.is_drawn = has_any(cells.cells, "._-0");
    if (strings == 0) add_row(std::move(cells));
  }

  // The numbers may be the sides of the board, pairs, a row of a matrix, or columns.
  void pass_on(Numbers::List list, const Gaps& gaps, bool has_brackets) {
    const std::optional<Notation> notation = labels_.boards.notation();
    const std::size_t size = list.size();
    const bool has_two_gaps = !notation && size > 3 && gaps.first[0] != gaps.first[1];
    if (size == 2 && list[0] == list[1] && list[0] > 2 &&
        is_listed(labels_.clause.key, " size shape dimensions boardsize ")) {
      return labels_.add_size(list[0]);
    }
    if (size % 2 == 0 && (notation >= Notation::pairs || (has_two_gaps && gaps.alternate) ||
                          (size == 2 && notation != Notation::columns))) {
      for (std::size_t i = 0; i < size; i += 2) {
        labels_.add_place({list[i], list[i + 1], line_, Place::pair,
                           size == 2 ? Place::bracketed : Place::other});
      }
      return;
    }
    if (has_two_gaps && gaps.are_even && is_one_of(gaps.first[0], "\t|")) list.erase(list.begin());
    // "Solution 1: [0, 1, 0, 0]" is a bad board, and not the first row of a good one.
    const bool may_be_row = has_brackets && size > 2 && size <= max_grid_size &&
                            notation != Notation::columns &&
                            !(open_lines_.empty() && labels_.clause.has(sense::solution));
    if (may_be_row && std::ranges::max(list) <= 1) {
      Row row{.line = line_, .is_drawn = true, .is_numeric = true};
      for (const int cell : list) row.add(cell == 1 ? "1" : "0");
      return add_row(std::move(row));
    }
    labels_.begin_board();
    const bool has_label = !labels_.clause.letters.empty() && labels_.clause.letters != "row";
    labels_.numbers.add_list(std::move(list), line_, !has_brackets && !has_label);
  }

  Tokens& tokens_;
  Labels& labels_;
  Line line_ = 0;                 // where the list starts
  std::vector<Line> open_lines_;  // of the square brackets that hold other lists
};

}  // namespace nqueens::reading
