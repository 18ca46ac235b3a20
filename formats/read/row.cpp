#include "formats/read/row.hpp"

#include <algorithm>
#include <utility>

namespace nqueens::reading {
namespace {

constexpr std::array<bool, 256> is_mark = [] {
  std::array<bool, 256> table{};
  for (const std::string_view marks : {queen_marks, block_marks, free_marks, doubtful_marks}) {
    for (const char mark : marks) table[static_cast<unsigned char>(mark)] = true;
  }
  return table;
}();

std::string_view::const_iterator first_stranger(std::string_view text, std::string_view also = {}) {
  return std::ranges::find_if(text, [&](char c) {
    return !is_mark[static_cast<unsigned char>(c)] && (also.empty() || !is_one_of(c, also));
  });
}

int label_of(const Token& word) {
  return word.text.size() == 1 && is_letter(word.text[0]) ? to_lower(word.text[0]) : word.value;
}

class RowScanner {
 public:
  std::optional<Row> scan(Cursor token) {
    row_.is_list = true;
    for (token = take_plain_label(token); token->kind != '\n'; ++token) {
      const bool is_outside = boxes_ > 0 && !is_inside_;
      if (token->is_comment() && (is_outside || (row_.is_list && words_ > 2))) break;
      if (!take(token, is_outside)) return std::nullopt;
    }
    if (boxes_ == 0) end_cell();
    return finish();
  }

 private:
  // "3:", "3)", "Row 3:" and R's "[3,]" are labels for certain.
  Cursor take_plain_label(Cursor token) {
    Cursor first = token;
    while (first->text == "\t") ++first;
    for (const std::string_view kinds : {"n=", "n)", "wn=", "(n,)"}) {
      if (!matches(first, kinds) || (kinds[0] == 'w' && !first->is("row"))) continue;
      if (first[kinds.size()].kind == '\n') break;
      row_.labels[0] = first[kinds.find('n')].value;
      row_.cells = label_cell;
      row_.is_list = false;
      has_plain_label_ = true;
      words_ = 1;
      in_cell_ = 1;
      return first + kinds.size();
    }
    return first->kind == '(' || (first != token && has_other_separators(first)) ? first : token;
  }

  // Then the tabs in front are indentation, and not empty cells.
  static bool has_other_separators(Cursor token) {
    while (token->kind != ',' && token->kind != '\n') ++token;
    return token->kind == ',' && token->text != "\t";
  }

  bool take(Cursor token, bool is_outside) {
    switch (token->kind) {
      case ',':
        if (is_outside) return true;
        if (row_.separator == ' ' || token->text != "\t") row_.separator = token->text[0];
        after_hole_ = after_hole_ ||
                      (in_cell_ == 0 && (words_ > 0 || token->text == "," || token->text == ";"));
        end_cell();
        return true;
      case '(':
        if (boxes_++ == 0 && (drawn_words_ > 0 || words_ > 1 || std::ssize(row_.cells) > words_)) {
          return false;
        }
        if (boxes_ == 1 && words_ == 1 && token->is_glued) return false;  // a fact
        if (boxes_ == 1) cells_before_boxes_ = words_;
        in_cell_ = 0;
        return !std::exchange(is_inside_, true);
      case ')':  // a comma may follow the last item, and "[ ]" is a cell
        if (!std::exchange(is_inside_, false)) return false;
        if (token[-1].kind != ',' || (!token->is_glued && (!row_.is_list || words_ == 0))) {
          end_cell();
        }
        return true;
      default:
        return token->is_word() && !is_outside && !has_last_label_ && take_word(token);
    }
  }

  bool take_word(Cursor word) {
    // "0100" is four squares only where it is the whole row. Elsewhere it is a number.
    const bool is_alone =
        words_ == (has_plain_label_ ? 1 : 0) && (word[1].kind == '\n' || matches(word + 1, ",\n"));
    const bool is_number =
        word->kind == 'n' && word->text.size() > 1 && (!is_alone || word->text.size() == 2);
    const std::string_view marks = is_number ? "" : marks_in(word->text);
    const int label = marks.size() > 1 ? no_label : label_of(*word);
    row_.labels[words_ == 0 ? 0 : 1] = label;
    if (marks.empty()) {
      has_last_label_ = words_ > 0;
      if (has_last_label_ ? row_.is_list || word->kind != 'n' : label == no_label) return false;
      row_.cells += label_cell;
    } else {
      row_.cells += marks;
      has_run_ = has_run_ || marks.size() > 1;
      drawn_words_ += word->kind == 'w' ? 1 : 0;
      marks_ += marks.size();
      row_.is_drawn = row_.is_drawn || (label == no_label && is_one_of(marks[0], free_marks)) ||
                      (words_ > 0 && marks[0] == '0' && after_separators(word + 1)->kind != '\n');
    }
    ++words_;
    in_cell_ += std::max<std::size_t>(marks.size(), 1);
    row_.is_list = row_.is_list && word->kind == 'n' && !after_hole_;
    return true;
  }

  void end_cell() {
    if (in_cell_ == 0) row_.cells += boxes_ > 0 ? '.' : empty_cell;
    row_.is_drawn = row_.is_drawn || in_cell_ > 1 || boxes_ > 0;
    in_cell_ = 0;
  }

  std::optional<Row> finish() {
    const auto has = [&](char mark) { return is_one_of(mark, row_.cells); };
    const auto cells = std::ssize(row_.cells);
    const bool is_rule = has('+') && has('-') && !has('Q');
    const bool has_squares = marks_ > 0 || cells > words_ + 1;
    if (is_inside_ || is_rule || !has_squares) return std::nullopt;
    if (has_plain_label_ && cells == 2 && drawn_words_ == 0) return std::nullopt;  // a pair
    if (boxes_ > 1 && cells != boxes_ + cells_before_boxes_) return std::nullopt;
    row_.is_list = row_.is_list && words_ > 0 && boxes_ < 2 && cells_before_boxes_ == 0;
    row_.is_one_word = words_ == 1 && boxes_ == 0;
    row_.is_grouped = has_run_ && drawn_words_ > 1;
    row_.is_in_brackets = boxes_ > 0;
    return std::move(row_);
  }

  Row row_;
  int words_ = 0;
  int drawn_words_ = 0;
  int boxes_ = 0;  // pairs of brackets: one around the row, or one around each cell
  int cells_before_boxes_ = 0;
  std::size_t marks_ = 0;
  std::size_t in_cell_ = 0;
  bool is_inside_ = false;
  bool after_hole_ = false;
  bool has_run_ = false;
  bool has_plain_label_ = false;
  bool has_last_label_ = false;
};

}  // namespace

std::string_view marks_in(std::string_view word) {
  const Token token{.text = word};
  if (word.size() < 6) {
    if (word == "0." || word == "0.0" || token.is("false")) return "0";
    if (word == "1." || word == "1.0" || token.is("true")) return "1";
  }
  const bool is_item = word.size() > 1 && (is_letter(word[0]) || word[0] == '-') &&
                       word[1] != '0' && number_in(word.substr(1)) >= 0;  // Q1 or -1
  return is_item || first_stranger(word) != word.end() ? std::string_view() : word;
}

std::optional<Row> scan_row(Cursor token) { return RowScanner().scan(token); }

std::string why_not_a_row(std::string_view text) {
  const auto stranger = first_stranger(text, " ,;|\t'\"");
  return (stranger == text.end() ? "" : excerpt({&*stranger, 1}) + " in ") + excerpt(text) +
         " is not a square: use Q for a queen, X or # for a blocked square, and . _ or - for a "
         "free one";
}

}  // namespace nqueens::reading
