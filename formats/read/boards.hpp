// The last stage. It groups squares and pairs into boards, holds each board to the sizes that the
// input states, and refuses what would otherwise be left over.
#pragma once

#include <set>

#include "formats/read/places.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::reading {

class Boards {
 public:
  // Without a visitor the input is a puzzle: a single board, which finish() returns.
  Boards(const ReadOptions& options, const BoardVisitor& visit)
      : options_(options), visit_(visit) {}

  [[nodiscard]] bool is_puzzle() const { return !visit_; }
  [[nodiscard]] std::optional<Notation> notation() const { return options_.notation; }
  [[nodiscard]] std::optional<int> size() const { return stated_ ? stated_->size : options_.n; }
  [[nodiscard]] bool has_size_above(Line line) const { return stated_ && stated_->line < line; }
  [[nodiscard]] bool has_places() const { return !places_.empty(); }
  [[nodiscard]] std::uint64_t count() const { return count_ + (has_places() ? 1 : 0); }
  [[nodiscard]] int last_size() const { return last_.size; }
  [[nodiscard]] bool has_board_of(int size) const { return sizes_.contains(size); }

  void state_size(int size, Line line) {
    if (is_puzzle() && stated_ && stated_->size != size) refuse_size(*stated_, {size, line});
    if (!is_puzzle()) finish_places();
    // Where no size came first, one that follows a board belongs to that board.
    if (!stated_ && count_ > 0 && size == last_.size) return;
    if (!stated_ && count_ > 0 && line == last_.line) refuse_size({size, line}, last_);
    stated_ = {size, line};
  }

  // A title has a word that would be a square on a board of this size. "Core i7" is harmless beside
  // a chessboard, but it is refused as soon as any board is large enough.
  void mention(std::string_view title, int size, Line line) {
    if (size < mention_.size) {
      mention_ = {size, line};
      mention_text_ = excerpt(title);
    }
    check_mention();
  }

  void add_places(const Places& places, Role role, bool starts_board) {
    const bool is_part = is_puzzle() && is_queens_or_blocked(role);
    if (!has_row_.empty() && !is_part && (starts_board || !goes_on_with(places, role))) {
      finish_places();
    }
    require_room(places_.size() + places.size(), places[0].line);
    one_to_a_line_ = places.size() == 1 && (has_row_.empty() || one_to_a_line_);
    if (places_.empty() || !is_queens_or_blocked(role)) role_ = role;
    for (const Place& place : places) {
      places_.push_back(place);
      if (place.is_blocked || place.row > max_board_size) continue;
      if (place.row >= std::ssize(has_row_)) has_row_.resize(place.row + 1);
      has_row_[place.row] = true;
    }
  }

  // Takes a board in any other notation.
  void add(ParsedBoard&& board) {
    const bool are_part = is_queens_or_blocked(role_);  // as "Fixed queens: b4 d5" above it
    if (places_.size() == 1 && places_[0].is_bare() && !are_part && places_[0].row > 2 &&
        places_[0].row == places_[0].column) {
      const Place sides = take_places()[0];  // "8 8"
      state_size(sides.row, sides.line);
    }
    if (!are_part || (!is_puzzle() && std::ssize(places_) >= board.size())) finish_places();
    if (!is_puzzle()) put_places_on(board, board.size());
    pass_on(std::move(board));
  }

  std::optional<ParsedBoard> finish() {
    if (puzzle_ && is_queens_or_blocked(role_)) put_places_on(*puzzle_, puzzle_->size());
    finish_places();
    if (is_puzzle() && !puzzle_ && (may_be_plain || numdiags == 0) && stated_) {
      pass_on(empty_board(Style::squares, stated_->size, stated_->line));
    }
    if (stated_ && count_ > 0 && !last_was_stated_ && stated_->size != last_.size) {
      refuse_size(*stated_, last_);
    }
    if (puzzle_ && options_.n && *options_.n != last_.size) {
      refuse(last_.line, "the board's size is " + to_string(last_.size) + ", but N is " +
                             to_string(*options_.n));
    }
    return std::move(puzzle_);
  }

  bool may_be_plain = false;    // after "queens:" and no squares, a size alone is a puzzle
  std::optional<int> numdiags;  // CSPLib's files may list more diagonals than apply

 private:
  struct Size {
    int size = 0;
    Line line = 0;
  };

  // More queens belong to the same board if they stand on the next line and fill other rows. Queens
  // that have a line each belong together, whatever their rows, as long as they are evenly spaced.
  [[nodiscard]] bool goes_on_with(const Places& queens, Role role) const {
    if ((role == Role::unclear) != (role_ == Role::unclear)) return false;
    const bool adds_rows = std::ranges::none_of(queens, [&](const Place& queen) {
      return queen.row < std::ssize(has_row_) && has_row_[queen.row];
    });
    const Line step = is_puzzle() ? 1 : queens[0].line - places_.back().line;
    if (!one_to_a_line_ || queens.size() > 1) return adds_rows && step <= 1;
    if (places_.size() > 1)
      return step <= std::max<Line>(1, places_.back().line - places_.end()[-2].line);
    return adds_rows || (step <= 1 && has_row_.size() > 2);  // but each "a1" is a whole board
  }

  Places take_places() {
    has_row_.clear();
    return std::exchange(places_, {});
  }

  static ParsedBoard empty_board(Style style, int size, Line line) {
    if (size < 0 || size > max_board_size) {
      refuse(line, "n must be from 1 to " + to_string(max_board_size));
    }
    return {style, line, std::vector<int>(size, empty_row)};
  }

  void put_places_on(ParsedBoard& board, std::optional<int> size) {
    if (places_.empty()) return;
    Places places = take_places();
    const int first = first_number(places, size, notation());
    if (board.style == Style::pairs) board.first_number = first;
    if (numdiags) keep_first_diagonals(*numdiags, places);
    put_places(places, first, board);
  }

  // Makes the places a board of their own, which is as small as can be unless its size is stated.
  void finish_places() {
    if (places_.empty()) return;
    const Place head = places_[0];
    int n = size().value_or(0);
    if (!stated_ && !(is_puzzle() && size())) {
      n = std::max(n, smallest_size(places_, first_number(places_, size(), notation())));
    }
    if (n == 1 && !size()) n = std::max(last_.size, 1);  // after a larger board, it was cut short
    ParsedBoard board =
        empty_board(head.kind == Place::named ? Style::squares : Style::pairs, n, head.line);
    put_places_on(board, size());
    if (head.is_bare() && n == 1 && !size() && !is_queens_or_blocked(role_)) {
      board.columns = {0, 0};  // "0 0" is two columns
    }
    const bool is_unfinished = std::ranges::count(board.columns, empty_row) > 0;
    // Whatever the words beside them, squares in every row are hardly anything but a solution.
    if (is_unfinished && role_ == Role::unclear) refuse_unclear_role(head.line);
    if (is_unfinished && is_puzzle() && !size() && !puzzle_) {
      refuse(head.line,
             "these squares do not tell the board's size: give N as well, or write a line such as "
             "n = 8 above them");
    }
    pass_on(std::move(board));
  }

  void pass_on(ParsedBoard&& board) {
    if (puzzle_) {
      refuse(board.line, "a second board, after the one on line " + to_string(last_.line) +
                             ": a puzzle is a single board, and squares that belong to it go after "
                             "queens: or blocked:");
    }
    if (board.size() != last_.size) sizes_.insert(board.size());
    last_ = {board.size(), board.line};
    last_was_stated_ = stated_.has_value();
    if (stated_ && stated_->size != last_.size) refuse_size(*stated_, last_);
    largest_ = std::max(largest_, last_.size);
    check_mention();
    ++count_;
    if (!is_puzzle()) return visit_(board);
    puzzle_ = std::move(board);
  }

  void check_mention() const {
    if (mention_.size > largest_) return;
    refuse(mention_.line,
           mention_text_ +
               " could name a square, but the words beside it are not understood: put it after "
               "queens: or blocked:",
           way_out);
  }

  [[noreturn]] static void refuse_size(Size stated, Size board) {
    refuse(
        board.line,
        "the size and the board disagree: line " + to_string(stated.line) + " states a size of " +
            to_string(stated.size) + ", but this board's size is " + to_string(board.size),
        board.size - 1 == stated.size ? " (if it starts with its number, give --notation numbered)"
                                      : way_out);
  }

  const ReadOptions& options_;
  const BoardVisitor& visit_;
  std::optional<ParsedBoard> puzzle_;

  Places places_;              // these are not on a board yet
  Role role_ = Role::none;     // it is queens or blocked only if all of theirs are
  std::vector<bool> has_row_;  // the rows of their queens, numbered as they were written
  bool one_to_a_line_ = true;

  std::uint64_t count_ = 0;
  std::set<int> sizes_;  // of the boards so far
  std::optional<Size> stated_;
  Size last_;                     // of the last board
  bool last_was_stated_ = false;  // a size was stated above that board
  int largest_ = 8;        // of any board, but a square of a chessboard is never taken for a word
  Size mention_{INT_MAX};  // the one that fits the smallest board
  std::string mention_text_;
};

}  // namespace nqueens::reading
