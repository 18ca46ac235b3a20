#include "formats/read/lists.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "formats/read/marks.hpp"
#include "formats/read/row.hpp"
#include "formats/read/squares.hpp"

namespace nqueens::reading {
namespace {

using std::to_string;

// `first` is the number of the first row and column. Ranks count up from the bottom row.
void deliver_squares(Context& context, std::vector<Pair>& pairs, int first, bool are_ranks) {
  ParsedBoard board{.notation = Notation::squares, .line = pairs.front().line};
  int n = std::min(context.size.value_or(0), max_board_size);
  for (const Pair& pair : pairs) n = std::max({n, pair.row + 1 - first, pair.column + 1 - first});
  std::vector<Square> queens;
  queens.reserve(pairs.size());
  for (const Pair& pair : pairs) {
    queens.push_back({are_ranks ? n - pair.row : pair.row - first, pair.column - first});
  }
  std::ranges::stable_sort(pairs, {}, [](Pair pair) { return std::pair(pair.row, pair.column); });
  const auto twin = std::adjacent_find(pairs.begin(), pairs.end(), [](Pair left, Pair right) {
    return left.row == right.row && left.column == right.column;
  });
  if (twin != pairs.end()) {
    const std::string name = are_ranks ? square_name({n - twin->row, twin->column - 1}, n)
                                       : to_string(twin->row) + ", " + to_string(twin->column);
    context.source.refuse_at(twin[1].line, "the square " + excerpt(name) + " is named twice");
  }
  board.columns.assign(n, empty_row);
  board.add_queens(std::move(queens));
  if (context.is_puzzle && !context.size && std::ranges::count(board.columns, empty_row) > 0) {
    context.source.refuse_at(board.line,
                             "these squares do not tell the board's size: give N as well");
  }
  context.deliver(std::move(board));
}

// Pairs count from 0 if one has a 0, and from 1 if one has an n.
int first_number(const Context& context, const std::vector<Pair>& pairs) {
  const auto [top, bottom] = std::ranges::minmax(pairs, {}, &Pair::row);
  const auto [left, right] = std::ranges::minmax(pairs, {}, &Pair::column);
  const int count = static_cast<int>(pairs.size());
  const bool has_zero = std::min(top.row, left.column) == 0;
  const int largest = std::max(bottom.row, right.column);
  const auto refuse = [&](const std::string& cause) {
    context.source.refuse_at(pairs.front().line, cause);
  };
  if (largest - (has_zero ? 0 : 1) >= max_board_size) {
    refuse("these pairs are off the largest board, of size " + to_string(max_board_size));
  }
  if (!has_zero && context.size && largest < *context.size) {
    refuse(
        "these pairs could count from 0 or from 1: name the squares, as in b4 d5, or write "
        "\"n = " +
        to_string(*context.size) + "\" and \"init = [[ROW, COLUMN], ...]\", which counts from 0");
  }
  const bool is_staggered =
      bottom.row - top.row == count - 1 && right.column - left.column == count - 1;
  if (!context.size && is_staggered && top.row + left.column == 1) {
    refuse(
        "these pairs could count rows and columns differently, or lack a queen of a board of "
        "size " +
        to_string(count + 1) + ": count both from 0, or state the size above them");
  }
  const Pair head = pairs.front();
  if (count > 1 && head.row == largest && head.column == count - 1 && largest != count &&
      largest + 1 != count && head.line < pairs[1].line && !has_zero) {
    refuse(
        "the first pair could be a queen, or the size and the number of queens: put it last, or "
        "leave it out");
  }
  return has_zero ? 0 : 1;
}

// MiniZinc and MATLAB print a matrix inside one pair of brackets. No real list is mostly zeros.
bool deliver_flat_matrix(Context& context, const ParsedBoard& list) {
  const int n = static_cast<int>(std::lround(std::sqrt(list.size())));
  if (n < 4 || n * n != list.size() || context.size == list.size()) return false;
  if (std::ranges::max(list.columns) > 1) return false;
  if (std::abs(std::ranges::count(list.columns, 1) - n) > 1) return false;
  Marks marks(context, n, list.line);
  for (int i = 0; i < n * n; ++i) marks.add(list.columns[i] == 1 ? 'Q' : '.', {i / n, i % n}, 1);
  marks.deliver();
  return true;
}

}  // namespace

// A solution has either a 0 or an n. A list with neither repeats a column however it is counted.
bool count_from_zero(std::vector<int>& columns) {
  const auto is_off = [&](int column) { return column >= std::ssize(columns); };
  if (std::ranges::none_of(columns, is_off)) return true;
  if (std::ranges::any_of(columns, [&](int c) { return c == 0 || is_off(c - 1); })) return false;
  for (int& column : columns) --column;
  return true;
}

void deliver_columns(Context& context, ParsedBoard list, std::uint64_t line) {
  if (deliver_flat_matrix(context, list)) return;
  if (count_from_zero(list.columns)) return context.deliver(std::move(list));
  const int n = list.size();
  const int largest = std::ranges::max(list.columns);
  const std::string cause = largest > n ? "column " + to_string(largest) + " is off the board"
                                        : "both 0 and " + to_string(n) + " are used";
  context.source.refuse_at(line, cause + ": with " + to_string(n) +
                                     " in the list, columns run from 0 to " + to_string(n - 1) +
                                     " or from 1 to " + to_string(n));
}

void deliver_digits(Context& context, std::string_view digits, std::uint64_t line) {
  ParsedBoard board{.notation = Notation::digits, .line = line};
  for (const char digit : digits) board.columns.push_back(digit - '0');
  context.deliver(std::move(board));
}

Items::Items(Context& context)
    : context_(context), board_{.notation = Notation::columns, .line = context.source.line()} {}

void Items::add(const Token& word) {
  const TextSource& source = context_.source;
  const int most = context_.max_columns();
  if (board_.columns.empty() && (!squares_.empty() || parse_square(word.text))) {
    const std::optional<NamedSquare> square = parse_square(word.text);
    if (!square || !square->fits(max_board_size)) {
      source.refuse(excerpt(word.text) + " is not a square, as b4 is");
    }
    if (std::ssize(squares_) == max_board_size) {
      source.refuse("too many squares: the limit is " + to_string(max_board_size));
    }
    return squares_.push_back({square->rank, square->file, source.line()});
  }
  if (word.value < 0 || word.value > most) {
    source.refuse(excerpt(word.text) + " is not a column: expected a whole number from 0 to " +
                  to_string(most));
  }
  if (board_.size() == most) {
    source.refuse("too many columns: the limit here is " + to_string(most));
  }
  board_.columns.push_back(word.value);
  if (word.value > largest_) line_of_largest_ = source.line();
  largest_ = std::max(largest_, word.value);
}

void Items::deliver() {
  if (squares_.empty()) return deliver_columns(context_, std::move(board_), line_of_largest_);
  deliver_squares(context_, squares_, 1, true);
}

void read_items(Context& context) {
  Tokens& tokens = context.tokens;
  Items items(context);
  for (int commas_left = 0; !tokens.ahead()->ends_line(); tokens.skip()) {
    const Token& token = *tokens.ahead();
    if (token.kind == ',') {
      if (is_one_of(token.text[0], ",;")) commas_left = std::max(commas_left - 1, -1);
      continue;
    }
    if (commas_left < 0) context.source.refuse("an item is missing before a comma");
    items.add(token);
    commas_left = 1;
  }
  items.deliver();
}

std::optional<FoundPair> pair_at(Cursor token, bool in_braces) {
  const auto found = [&](std::string_view kinds) {
    return FoundPair{{token[kinds.find('n')].value, token[kinds.rfind('n')].value},
                     token + kinds.size()};
  };
  if (token->kind == 'n') {
    return in_braces && matches(token, "n=n") ? std::optional(found("n=n")) : std::nullopt;
  }
  for (const std::string_view kinds : {"(n,n)", "(nn)", "w(n)=n"}) {
    if (matches(token, kinds)) return found(kinds);
  }
  for (const std::string_view kinds : {"wn,wn", "wn=wn", "wnwn", "w=n,w=n", "w=nw=n"}) {
    if (token->is("row") && matches(token, kinds) && token[kinds.rfind('w')].starts_with("col")) {
      return found(kinds);
    }
  }
  if (token->is("row") && matches(token, "wn=n\n")) return found("wn=n");
  if (!matches(token, "w=n") || !is_letter(token->text[0])) return std::nullopt;
  const int row = number_in(token->text.substr(token->text.find_last_not_of("0123456789") + 1));
  return row < 0 ? std::nullopt : std::optional(FoundPair{{row, token[2].value}, token + 3});
}

void Pairs::add(Pair pair, bool could_be_list) {
  if (std::ssize(pairs_) == max_board_size) {
    context_.source.refuse("too many pairs: the limit is " + to_string(max_board_size));
  }
  pairs_.push_back(pair);
  could_be_titles_ = could_be_size_ = false;
  could_be_lists_ = could_be_lists_ && could_be_list && std::max(pair.row, pair.column) <= 2 &&
                    (std::min(pair.row, pair.column) > 0 || std::max(pair.row, pair.column) < 2);
  if (pair.row > max_board_size) return;
  has_row_.resize(std::max<std::size_t>(has_row_.size(), pair.row + 1));
  has_row_[pair.row] = true;
}

// Words and punctuation between the pairs are passed, and so is "Queen 2 at", but no other number.
std::vector<Pair> Pairs::take_line() {
  Tokens& tokens = context_.tokens;
  const TextSource& source = context_.source;
  std::vector<Pair> pairs;
  std::string name;  // of the facts, such as "queen"
  bool in_braces = matches(tokens.ahead(), "n=n");
  while (!tokens.ahead()->ends_line() && std::ssize(pairs) <= max_board_size) {
    const Cursor token = tokens.ahead();
    in_braces = in_braces || token->text == "{";
    if (const auto pair = pair_at(token, in_braces)) {
      pairs.push_back({pair->square.row, pair->square.column, source.line()});
      // x[1,3] = 1
      const bool has_value = !name.empty() && pair->end->text == "=";
      if (has_value && marks_in(pair->end[1].text) != "1") {
        source.refuse("expected only the squares whose value is 1, not " + tokens.shown());
      }
      tokens.move_to(pair->end + (has_value ? 2 : 0));
      continue;
    }
    if (matches(token, "w(n,n)") && token[1].is_glued) {
      if (name.empty()) name = token->text;
      if (name != token->text) {
        source.refuse(excerpt(name) + " and " + excerpt(token->text) +
                      " could both be the queens: leave only one kind of fact");
      }
    }
    if (token->kind == 'n') source.refuse("expected a (row, column) pair at " + tokens.shown());
    tokens.move_to(token + (matches(token, "w(n)") ? 4 : matches(token, "wn") ? 2 : 1));
  }
  return pairs;
}

// A line that only adds rows goes on with the board. So do single pairs that are evenly spaced.
bool Pairs::goes_on_in(const std::vector<Pair>& line, int gap) const {
  const bool adds_rows = std::ranges::none_of(
      line, [&](Pair pair) { return pair.row < std::ssize(has_row_) && has_row_[pair.row]; });
  if (!one_to_a_line_ || line.size() > 1) return gap == 0 && adds_rows;
  return pairs_.size() == 1 ? gap == 0 || adds_rows : gap <= gap_;
}

void Pairs::read_line(int gap, bool is_wordy) {
  const Cursor first = context_.tokens.ahead();
  const bool is_bare = first->kind == 'n' && !matches(first, "n=");
  const bool could_be_list =
      is_bare || (first->kind == '(' && first[1].kind == 'n' && first[2].kind != '=');
  std::vector<Pair> line;
  if (is_bare) {
    line = {{first->value, after_separators(first + 1)->value, context_.source.line()}};
  } else {
    line = take_line();
  }
  if (!pairs_.empty() && !goes_on_in(line, gap)) finish();
  const bool could_be_titles = pairs_.empty() && is_wordy;
  for (const Pair& pair : line) add(pair, could_be_list && !is_wordy && line.size() == 1);
  could_be_titles_ = could_be_titles;
  one_to_a_line_ = one_to_a_line_ && line.size() == 1;
  could_be_size_ = is_bare && line[0].row == line[0].column && line[0].row > 2;
  gap_ = gap;
}

void Pairs::finish() {
  if (pairs_.empty()) return;
  if (could_be_lists_ && context_.size.value_or(2) == 2) {
    for (const auto& [row, column, line] : pairs_) {
      deliver_columns(context_, {Notation::columns, line, {row, column}}, line);
    }
  } else if (pairs_.size() == 1 && could_be_size_) {
    deliver_digits(context_, to_string(pairs_[0].row), pairs_[0].line);
  } else if (!could_be_titles_ || pairs_.size() > 3) {
    deliver_squares(context_, pairs_, first_number(context_, pairs_), false);
  }
  pairs_.clear();
  has_row_.clear();
  could_be_lists_ = could_be_titles_ = one_to_a_line_ = true;
}

}  // namespace nqueens::reading
