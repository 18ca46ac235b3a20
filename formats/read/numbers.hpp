// Bare numbers, whose meaning may depend on what follows them:
//
//   8            a size, a board's number, a total, or the first of one column on each line
//   1 2 3 4      a bad board, or the header of a grid
//   1 2 4 1 3    a bad board, or a solution after its number
#pragma once

#include <cmath>
#include <map>
#include <set>

#include "formats/read/boards.hpp"

namespace nqueens::reading {

// Whether a word such as "2413" could be the columns of a board, right or wrong. Boards of size 2
// and 3 have no solution, so nobody writes them this way.
inline bool is_digit_board(std::string_view digits) {
  return digits.size() > 3 && digits.size() <= 10 &&
         std::ranges::max(digits) - '0' <= std::ssize(digits);
}

class Numbers {
 public:
  using List = std::vector<int>;

  explicit Numbers(Boards& boards) : boards_(boards) {}

  void append(const Token& word, Line line, List& list) const {
    const int limit = max_columns();
    int column = word.kind == 'n' ? word.value : whole_number(word);
    if (column < 0 && word.text.ends_with(".0")) {  // from an array of floats
      column = number_in(word.text.substr(0, word.text.size() - 2));
    }
    if (column < 0 || column > limit) {
      refuse(line, excerpt(word.text) + " is not a column: expected a whole number from 0 to " +
                       to_string(limit) + way_out);
    }
    if (std::ssize(list) == limit) {
      refuse(line, "too many columns: the limit here is " + to_string(limit));
    }
    list.push_back(column);
  }

  // A list that `is_bare` has no label and no brackets, so it may be a header.
  void add_list(List list, Line line, bool is_bare = true) {
    // Two lists start with their numbers if those count up, and only the rest could be solutions.
    if (held_.size() == list.size() && list[0] == held_[0] + 1 && counts_up(sorted(held_, 1)) &&
        sorted(held_, 1) == sorted(list, 1) && !counts_up(sorted(list))) {
      numbered_length_ = list.size();
    }
    finish();
    constexpr std::size_t longest_numbered = 1000;  // sorting a longer list would cost time
    const bool is_first = std::exchange(last_length_, list.size()) != list.size();
    const bool may_be_numbered =
        is_first && list.size() > 4 && list.size() < longest_numbered && list[0] <= 1;
    may_be_header_ = is_bare && counts_up(list);
    if (may_be_header_ && line <= last_footer_line && std::ssize(list) == boards_.last_size()) {
      return;
    }
    held_ = std::move(list);  // until the next line tells what it is
    line_ = line;
    if (boards_.notation() == Notation::columns || !(may_be_numbered || may_be_header_)) finish();
  }

  void add_digits(std::string_view digits, Line line) {
    finish();
    pass_on(digits_of(digits), line, Style::digits);
  }

  // A title has this word, which may be a count, as in "Nodes: 2413", or a board with a label that
  // we do not know. end_input decides. The word *looks like a board* if it has each column once, if
  // it has hyphens as in "1-3-0-0", or if its label says so.
  void mention(std::string_view word, Line line, bool is_called_board) {
    if (word.ends_with('.')) word.remove_suffix(1);
    const auto joints = std::ranges::count_if(word, [](char c) { return !is_digit(c); });
    if (joints > 2 && is_made_of(word, "0123456789-")) {
      mentions_.try_emplace({joints + 1, true}, line);
    } else if (joints == 0 && is_digit_board(word)) {
      const List list = digits_of(word);
      const bool has_each_column = counts_up(sorted(list)) && !counts_up(list);
      mentions_.try_emplace({word.size(), has_each_column || is_called_board}, line);
    }
  }

  // Such a word is refused if the input has boards of its length that are written as digits. If it
  // looks like a board, one of that size in any notation is enough.
  void end_input() const {
    for (const auto& [kind, line] : mentions_) {
      const auto [size, looks_like_board] = kind;
      if (digit_sizes_.contains(size) ||
          (looks_like_board && boards_.has_board_of(static_cast<int>(size)))) {
        refuse(line, "a number here could be a board: put it after solution:", way_out);
      }
    }
  }

  // A number on a line of its own. Those of one board are evenly spaced, with no title between.
  void add_single(std::string_view digits, Line line, bool follows_title) {
    if (!held_.empty() || follows_title || (singles_.size() > 1 && line - last_line_ > step_)) {
      finish();
    }
    step_ = line - std::exchange(last_line_, line);
    const bool is_ordinal = has_ordinals_ && std::cmp_equal(number_in(digits), boards_.count() + 1);
    if (singles_.size() < 2 && !is_ordinal && boards_.notation() != Notation::column_per_line) {
      const List list = is_digit_board(digits) ? digits_of(digits) : List();
      if (counts_up(list)) return add_list(list, line);
      if (counts_up(sorted(list)) || boards_.size() == 1) return add_digits(digits, line);
    }
    if (singles_.empty()) {
      first_single_ = digits;
      line_ = line;
    }
    singles_.push_back(number_in(digits));
    if (std::ssize(singles_) > max_columns()) refuse(line, "too many columns");
  }

  // A grid of this size starts on this line, so a list such as "1 2 3 4" above it was its header.
  void drop_header(std::size_t size, Line line) {
    if (held_.size() == size && line <= line_ + 1 && may_be_header_) held_.clear();
  }

  // Passes on what is held, since something else follows, or nothing.
  void finish(bool is_end_of_input = false) {
    if (singles_.size() == 1) return read_lone_number(is_end_of_input);
    const bool is_one_to_a_line = held_.empty();
    List list = std::exchange(is_one_to_a_line ? singles_ : held_, {});
    if (list.empty()) return;
    const int rest = static_cast<int>(list.size()) - 1;
    const bool may_state_size = is_one_to_a_line && list[0] == rest && !boards_.notation();
    if (may_state_size && !boards_.size() && counts_up(sorted(list, 1)) &&
        !counts_up(sorted(list))) {
      refuse(line_, "this could be the size, or the first column: write n = " + first_single_ +
                        ", or give --notation column-per-line");
    }
    const bool is_numbered = boards_.notation() == Notation::numbered ||
                             (numbered_length_ == list.size() && boards_.size() != rest + 1);
    if (is_one_to_a_line ? may_state_size && boards_.size() == rest : is_numbered && rest > 0) {
      list.erase(list.begin());
    }
    pass_on(std::move(list), line_, Style::columns);
  }

  [[nodiscard]] std::size_t singles() const { return singles_.size(); }

  Line last_footer_line = 0;  // a grid with labels may name its columns right below itself

 private:
  [[nodiscard]] int max_columns() const {
    return boards_.is_puzzle() ? max_board_size : max_solve_size;
  }

  // Whether it is 0, 1, 2 and so on, or the same from 1.
  static bool counts_up(const List& list) {
    const auto skips = [](int left, int right) { return right - 1 != left; };
    return list.size() > 2 && list[0] <= 1 && std::ranges::adjacent_find(list, skips) == list.end();
  }

  static List sorted(const List& list, int start = 0) {
    List copy(list.begin() + start, list.end());
    std::ranges::sort(copy);
    return copy;
  }

  static List digits_of(std::string_view digits) {
    List list;
    for (const char digit : digits) list.push_back(digit - '0');
    return list;
  }

  // It is the number of the next board, a total at the end, a board in digits, or else a size.
  void read_lone_number(bool is_last) {
    const int value = std::exchange(singles_, {})[0];
    const std::uint64_t count = boards_.count();
    const bool is_count = std::cmp_equal(value, count);
    const bool is_like_last = std::ssize(first_single_) == boards_.last_size();
    if (!is_last && (has_ordinals_ || count == 0) &&
        (is_count || std::cmp_equal(value, count + 1))) {
      has_ordinals_ = true;
    } else if (is_last && count > 0 && !is_like_last &&
               (is_count || value == boards_.last_size())) {
      // A total, or the size once more.
    } else if (is_digit_board(first_single_) ? is_last || is_like_last : value <= 1 && count == 0) {
      pass_on(digits_of(first_single_), line_, Style::digits);
    } else if (is_last) {
      refuse(line_, excerpt(first_single_) + " is not a board, its size or the number of boards" +
                        way_out);
    } else {
      boards_.state_size(value, line_);
    }
  }

  // MiniZinc and MATLAB print a matrix as one list. No real list of columns is mostly zeros.
  bool pass_on_matrix(const List& list, Line line) {
    const int n = static_cast<int>(std::lround(std::sqrt(list.size())));
    if (n < 4 || n * n != std::ssize(list) || boards_.size() == n * n) return false;
    if (std::abs(std::ranges::count(list, 1) - n) > 1 || boards_.notation() == Notation::columns) {
      return false;
    }
    std::string marks;
    for (const int cell : list) marks += cell == 1 ? 'Q' : '.';
    Drawing drawing(Style::grid, n, line);
    for (int row = 0; row < n; ++row) drawing.add_row(std::string_view(marks).substr(row * n));
    boards_.add(drawing.finish());
    return true;
  }

  // A solution has either a 0 or an n. A list with neither repeats a column however it is counted.
  void pass_on(List list, Line line, Style style) {
    const int n = static_cast<int>(list.size());
    int largest = 0;
    for (const int column : list) largest = std::max(largest, column);
    if (largest <= 1 && pass_on_matrix(list, line)) return;
    if (boards_.notation() == Notation::grid) refuse(line, "this is not a row of a square grid");
    if (largest > n || (largest == n && std::ranges::count(list, 0) > 0)) {
      refuse(line, (largest > n ? "column " + to_string(largest) + " is off the board"
                                : "both 0 and " + to_string(n) + " are used") +
                       ": with " + to_string(n) + " in the list, columns run from 0 to " +
                       to_string(n - 1) + " or from 1 to " + to_string(n) + way_out);
    }
    if (style == Style::digits) digit_sizes_.insert(list.size());
    const int first = largest == n ? 1 : 0;
    for (int& column : list) column -= first;
    boards_.add({.style = style, .line = line, .columns = std::move(list), .first_number = first});
  }

  Boards& boards_;
  Line line_ = 0;  // of what is held, which is a list or else singles
  List held_;
  bool may_be_header_ = false;
  std::size_t last_length_ = 0;      // of the last list
  std::size_t numbered_length_ = 0;  // lists of this length start with their number
  List singles_;                     // numbers that each had a line to themselves
  std::string first_single_;         // as it was written
  Line last_line_ = 0;
  Line step_ = 0;                      // the lines from one single to the next
  bool has_ordinals_ = false;          // the first board had a line with its number above it
  std::set<std::size_t> digit_sizes_;  // of the boards that were written as digits
  std::map<std::pair<std::size_t, bool>, Line> mentions_;  // the first of each kind
};

}  // namespace nqueens::reading
