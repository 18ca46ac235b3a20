// The last stage. It groups squares and pairs into boards, holds each board to the sizes that the
// input states, and refuses what would otherwise be left over.
#pragma once

#include "formats/read/drawing.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::reading {

using std::to_string;

// A square or a pair as it was written. Where it lies depends on the size and on the other pairs.
struct Place {
  enum Kind : char { named, pair, from_0, from_1, diagonal };  // the last three are CSPLib's

  int row = 0;     // or a rank, or a diagonal's index
  int column = 0;  // or a file, or a diagonal's direction
  Line line = 0;
  Kind kind = pair;
  bool is_bare = false;  // as "0 1" or "[0, 1]", which could also be two columns or two sides
  bool is_blocked = false;

  [[nodiscard]] int largest() const { return std::max(row, column); }
  [[nodiscard]] std::string text() const {
    if (kind == named) return square_name({0, column - 1}, row);
    return "the pair (" + to_string(row) + ", " + to_string(column) + ")";
  }
};

// Enough for every diagonal of the largest board.
inline constexpr std::size_t max_places = 4 * max_board_size;

// What stands around some places, which tells whether they go on with those before.
struct Setting {
  bool is_new_board = false;
  bool are_called = false;  // queens or blocked, so that they are part of a puzzle in any notation
  std::string doubt = {};   // why they are refused, unless they make a whole board
};

class Boards {
 public:
  // Without a visitor the input is a puzzle: a single board, which finish() returns.
  Boards(const ReadOptions& options, const BoardVisitor& visit)
      : options_(options), visit_(visit) {}

  [[nodiscard]] bool is_puzzle() const { return is_puzzle_; }
  [[nodiscard]] std::optional<Notation> notation() const { return options_.notation; }
  [[nodiscard]] int max_columns() const { return is_puzzle_ ? max_board_size : max_solve_size; }
  [[nodiscard]] std::optional<int> size() const { return stated_ ? stated_->size : options_.n; }
  [[nodiscard]] bool has_places() const { return !places_.empty(); }
  [[nodiscard]] std::uint64_t count() const { return count_ + (has_places() ? 1 : 0); }
  [[nodiscard]] int last_size() const { return last_.size; }

  void state_size(int size, Line line) {
    if (is_puzzle_ && stated_ && stated_->size != size) refuse_size(*stated_, {size, line});
    if (!is_puzzle_) finish_places();
    // Where no size came first, one that follows a board belongs to that board.
    if (!stated_ && count_ > 0 && size == last_.size) return;
    if (!stated_ && count_ > 0 && line == last_.line) refuse_size({size, line}, last_);
    stated_ = {size, line};
  }

  // A title has `text`, which would be a square on a board of this size. "Core i7" is harmless
  // beside a chessboard, but it is refused as soon as any board is large enough.
  void mention(std::string_view text, int size, Line line) {
    if (size < mention_.size) {
      mention_ = {size, line};
      mention_text_ = excerpt(text);
    }
    if (mention_.size > largest_) return;
    refuse(mention_.line, mention_text_ +
                              " could name a square, but the words beside it are not understood: "
                              "put it after queens: or blocked:" +
                              way_out);
  }

  void add_places(const std::vector<Place>& places, Setting setting) {
    if (!goes_on_in(places, setting)) finish_places();
    if (places_.size() + places.size() > max_places) {
      refuse(places[0].line, "too many squares: the limit is " + to_string(max_places));
    }
    one_to_a_line_ = places.size() == 1 && (has_row_.empty() || one_to_a_line_);
    setting.are_called = setting.are_called && (places_.empty() || setting_.are_called);
    setting_ = std::move(setting);
    for (const Place& place : places) {
      places_.push_back(place);
      if (place.is_blocked || place.row > max_board_size) continue;
      if (place.row >= std::ssize(has_row_)) has_row_.resize(place.row + 1);
      has_row_[place.row] = true;
    }
  }

  void add(ParsedBoard&& board) {
    if (places_.size() == 1 && places_[0].is_bare && !setting_.are_called && places_[0].row > 2 &&
        places_[0].row == places_[0].column) {
      const Place sides = std::exchange(places_, {})[0];  // "8 8" above a board
      has_row_.clear();
      state_size(sides.row, sides.line);
    }
    // "Fixed queens: b4 d5" above a board is a part of it.
    if (!setting_.are_called || (!is_puzzle_ && std::ssize(places_) >= board.size())) {
      finish_places();
    }
    if (!is_puzzle_) put_places_on(board, board.size());
    pass_on(std::move(board));
  }

  std::optional<ParsedBoard> finish() {
    if (puzzle_ && setting_.are_called) put_places_on(*puzzle_, puzzle_->size());
    finish_places();
    if (is_puzzle_ && !puzzle_ && may_be_plain && stated_) {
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

  bool may_be_plain = false;  // after "queens:" and no squares, a size alone is a puzzle

 private:
  struct Size {
    int size = 0;
    Line line = 0;
  };

  // Queens go on with those before if they only add rows to an unfinished board. So do single
  // queens that are evenly spaced, whatever their rows.
  [[nodiscard]] bool goes_on_in(const std::vector<Place>& queens, const Setting& setting) const {
    if (has_row_.empty() || (is_puzzle_ && setting.are_called)) return true;
    if (setting.is_new_board || setting.doubt.empty() != setting_.doubt.empty()) return false;
    const bool adds_rows = std::ranges::none_of(queens, [&](const Place& queen) {
      return queen.row < std::ssize(has_row_) && has_row_[queen.row];
    });
    const Line step = is_puzzle_ ? 1 : queens[0].line - places_.back().line;
    if (one_to_a_line_ && queens.size() == 1) {
      if (places_.size() == 1) return adds_rows || (step <= 1 && has_row_.size() > 2);
      return step <= std::max<Line>(1, places_.back().line - places_.end()[-2].line);
    }
    const auto rows = size().value_or(std::ssize(has_row_) - (has_row_[0] ? 0 : 1));
    return step <= 1 && adds_rows && std::ssize(places_) < std::max(rows, 4);
  }

  // Pairs count from 0 if one has a 0, and from 1 if one has an n.
  [[nodiscard]] int first_number(std::optional<int> size) const {
    if (notation() > Notation::pairs) return notation() == Notation::pairs_from_1 ? 1 : 0;
    int largest = 0;
    for (const Place& place : places_) {
      if (place.kind == Place::pair && (place.row == 0 || place.column == 0)) return 0;
      if (place.kind == Place::pair) largest = std::max(largest, place.largest());
    }
    // "8 2" above two pairs is more likely the size and their number than a queen.
    const Place& head = places_[0];
    const bool is_head = head.is_bare && head.row == largest &&
                         head.column + 1 == std::ssize(places_) && largest > head.column + 1 &&
                         head.line < places_.back().line;
    if (is_head) {
      refuse(head.line,
             "this could be a queen, or the size and the number of queens: leave it out, or give "
             "--notation pairs-from-1");
    }
    if (largest == 0 || !size || largest >= *size) return 1;
    refuse(head.line,
           "these pairs could count from 0 or from 1: give --notation pairs-from-0 or "
           "pairs-from-1, or name the squares, as in b4 d5");
  }

  static ParsedBoard empty_board(Style style, int size, Line line) {
    if (size < 0 || size > max_board_size) {
      refuse(line, "n must be from 1 to " + to_string(max_board_size));
    }
    return {style, line, std::vector<int>(size, empty_row)};
  }

  // The diagonal [v, 1] is row + column = v, and [v, 0] is row - column = v - (n - 1).
  static Square locate(const Place& place, int n, int first) {
    if (place.kind != Place::pair) first = place.kind == Place::from_0 ? 0 : 1;
    Square square{place.kind == Place::named ? n - place.row : place.row - first,
                  place.column - first};
    if (place.kind == Place::diagonal) {
      if (place.column > 1) refuse(place.line, "a diagonal's direction must be from 0 to 1");
      square.row = std::max(0, place.row - (n - 1));
      square.column = place.column == 1 ? place.row - square.row : square.row - place.row + n - 1;
    }
    if (std::min(square.row, square.column) >= 0 && std::max(square.row, square.column) < n) {
      return square;
    }
    const bool is_counted = place.kind != Place::named && place.kind != Place::diagonal;
    refuse(place.line, place.text() + " is off the board of size " + to_string(n) +
                           (is_counted ? ", counting from " + to_string(first) : ""));
  }

  void put_places_on(ParsedBoard& board, std::optional<int> size) {
    if (places_.empty()) return;
    const int first = first_number(size);
    if (board.style == Style::pairs) board.first_number = first;
    const int n = board.size();
    std::vector<std::pair<std::pair<int, int>, const Place*>> queens;
    queens.reserve(places_.size());
    for (const Place& place : places_) {
      const Square square = locate(place, n, first);
      if (place.is_blocked && !board.blocked) board.blocked.emplace(n);
      if (place.kind == Place::diagonal) {
        board.blocked->block_diagonal(square, place.column == 1 ? Slope::rising : Slope::falling);
      } else if (place.is_blocked) {
        board.blocked->block(square);
      } else {
        queens.emplace_back(std::pair(square.row, square.column), &place);
      }
    }
    std::ranges::sort(queens);
    for (std::size_t i = 0; i < queens.size(); ++i) {
      const auto [row, column] = queens[i].first;
      const Place& place = *queens[i].second;
      if (i > 0 && queens[i - 1].first == queens[i].first) {
        refuse(place.line, place.text() + " is named twice");
      }
      add_queen({row, column}, board);
    }
    places_.clear();
    has_row_.clear();
  }

  // Makes them a board of their own, which is as small as can be unless its size is stated.
  void finish_places() {
    if (places_.empty()) return;
    const Place head = places_[0];
    int n = size().value_or(0);
    if (!stated_ && !(is_puzzle_ && size())) {
      const int first = first_number(size());
      for (const Place& place : places_) {
        const bool is_from_0 =
            place.kind == Place::from_0 || (place.kind == Place::pair && first == 0);
        n = std::max(n, std::min(place.largest(), max_board_size) + (is_from_0 ? 1 : 0));
      }
    }
    if (n == 1 && !size()) n = std::max(last_.size, 1);  // after a larger board, it was cut short
    ParsedBoard board =
        empty_board(head.kind == Place::named ? Style::squares : Style::pairs, n, head.line);
    put_places_on(board, size());
    if (head.is_bare && n == 1 && !size() && !setting_.are_called) {
      board.columns = {0, 0};  // "0 0" is two columns
    }
    const bool is_unfinished = std::ranges::count(board.columns, empty_row) > 0;
    if (is_unfinished && !setting_.doubt.empty()) refuse(head.line, setting_.doubt);
    if (is_unfinished && is_puzzle_ && !size() && !puzzle_) {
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
    last_ = {board.size(), board.line};
    last_was_stated_ = stated_.has_value();
    if (stated_ && stated_->size != last_.size) refuse_size(*stated_, last_);
    if (last_.size > largest_) {
      largest_ = last_.size;
      mention("", INT_MAX, 0);
    }
    ++count_;
    if (!is_puzzle_) return visit_(board);
    puzzle_ = std::move(board);
  }

  [[noreturn]] static void refuse_size(Size stated, Size board) {
    refuse(board.line, "the size and the board disagree: line " + to_string(stated.line) +
                           " states a size of " + to_string(stated.size) +
                           ", but this board's size is " + to_string(board.size) +
                           (board.size - 1 == stated.size
                                ? " (if it starts with its number, give --notation numbered)"
                                : way_out));
  }

  const ReadOptions& options_;
  const BoardVisitor& visit_;
  bool is_puzzle_ = !visit_;
  std::optional<ParsedBoard> puzzle_;

  std::vector<Place> places_;
  Setting setting_;            // of the last ones
  std::vector<bool> has_row_;  // for their queens, as the rows were written
  bool one_to_a_line_ = true;

  std::uint64_t count_ = 0;
  std::optional<Size> stated_;
  Size last_;
  bool last_was_stated_ = false;
  int largest_ = 8;  // a square of a chessboard is never taken for a word
  Size mention_{INT_MAX};
  std::string mention_text_;
};

}  // namespace nqueens::reading
