#include "formats/read/sizes.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "formats/read/lists.hpp"

namespace nqueens::reading {
namespace {

using std::to_string;

// "2413" is hardly a size, though "1000" and "12" are.
bool has_distinct_digits(const std::optional<ParsedBoard>& board) {
  return board && board->size() > 3 &&
         std::set(board->columns.begin(), board->columns.end()).size() == board->columns.size();
}

}  // namespace

std::optional<int> Sizes::stated() const {
  if (held_ && !held_->is_header && !has_distinct_digits(held_->board)) return held_->size;
  return stated_ ? std::optional(stated_->size) : std::nullopt;
}

void Sizes::state(int size, std::uint64_t line) {
  settle(size, Notation::digits);
  const bool is_footer = !stated_ && boards_ > 0 && size == last_.size;
  if (!is_footer) stated_ = {size, line};
}

void Sizes::expect_header(int size) { expected_header_ = size; }

void Sizes::add_header(int size, std::uint64_t line) {
  settle(size, Notation::columns);
  held_ = Held{{size, line}, std::nullopt, true};
}

void Sizes::note_grid(bool is_close) {
  if (held_) held_->is_close = is_close;
}

void Sizes::add(ParsedBoard&& board) {
  if (const std::optional<int> size = std::exchange(expected_header_, std::nullopt)) {
    add_header(*size, board.line);
    held_->board = std::move(board);
  } else if (board.notation == Notation::digits) {
    add_digits(std::move(board));
  } else {
    const bool is_none = board.notation == Notation::empty_list;
    settle(is_none && held_ ? held_->size : board.size(), board.notation);
    pass_on(board);
  }
}

void Sizes::add_digits(ParsedBoard&& board) {
  std::string text;
  for (const int digits : board.columns) text += to_string(digits);
  Held number{{number_in(text), board.line}};
  // Boards of size 2 and 3 have no solution, so nobody writes them this way.
  const bool is_board = (board.size() == 1 || board.size() > 3) && count_from_zero(board.columns);
  settle(is_board ? std::optional(board.size()) : std::nullopt, Notation::digits);
  if (is_board && board.size() == 1) return pass_on(board);
  if (is_board) number.board = std::move(board);
  held_ = std::move(number);
}

void Sizes::settle(std::optional<int> next_size, Notation next_notation) {
  if (!held_) return;
  const Held held = std::move(*held_);
  held_.reset();
  const bool agrees = next_size == held.size;
  if (held.is_header) {
    const bool is_board =
        held.board && held.board->size() == held.size;  // "Q1 Q2 Q3" is hardly one
    if (agrees && (!is_board || (held.is_close && next_notation == Notation::grid))) return;
    if (held.board) return pass_on(*held.board);
    if (next_size && held.size != last_.size) refuse(held, *next_size, source_.line());
    return;
  }
  const bool names_columns = has_distinct_digits(held.board) && next_size == held.board->size() &&
                             std::ranges::is_sorted(held.board->columns);
  if (names_columns && held.is_close && next_notation == Notation::grid) return;  // "1234"
  const bool is_like_last = held.board && held.board->size() == last_.size;
  const bool is_total =
      boards_ > 0 && (std::cmp_equal(held.size, boards_) || held.size == last_.size);
  if (!next_size && is_total && !is_like_last) return;
  const bool is_board =
      !next_size || next_notation == Notation::digits || has_distinct_digits(held.board);
  if (held.board && !agrees && is_board) return pass_on(*held.board);
  if (!next_size) {
    source_.refuse_at(held.line,
                      "this number is not the size of a board that follows, and as "
                      "columns it is off the board (a list of columns takes one line)");
  }
  stated_ = {held.size, held.line};
}

void Sizes::pass_on(const ParsedBoard& board) {
  // A CSPLib file states its own size, and [] is the answer for any n that has no solution.
  if (board.notation == Notation::parameters && stated_ && stated_->line <= last_.line) {
    stated_.reset();
  }
  if (stated_ && stated_->size != board.size() && board.notation != Notation::empty_list) {
    refuse(*stated_, board.size(), board.line);
  }
  ++boards_;
  last_ = {board.size(), board.line};
  last_was_stated_ = stated_.has_value();
  visit_(board);
}

void Sizes::finish() {
  settle(std::nullopt, Notation::columns);
  if (stated_ && last_.size > 0 && !last_was_stated_) refuse(*stated_, last_.size, last_.line);
}

void Sizes::refuse(Size stated, int size, std::uint64_t line) const {
  source_.refuse_at(line, "the size and the board disagree: line " + to_string(stated.line) +
                              " states a size of " + to_string(stated.size) +
                              ", but this board's size is " + to_string(size) +
                              (size == 1 ? " (a list of columns takes one line)" : ""));
}

}  // namespace nqueens::reading
