// Rows of marks, from a grid or a FEN, turned into a board.
#pragma once

#include "formats/read/words.hpp"

namespace nqueens::reading {

using Style = ParsedBoard::Style;

// The mark of a spreadsheet's empty cell.
inline constexpr char empty_cell = ' ';

inline void add_queen(Square queen, ParsedBoard& board) {
  int& column = board.columns[queen.row];
  if (column == empty_row) column = queen.column;
  if (column != queen.column) board.extra_queens.push_back(queen);
  if (std::ssize(board.extra_queens) > max_board_size) {
    refuse(board.line, "too many queens: the limit is " + to_string(max_board_size));
  }
}

class Drawing {
 public:
  Drawing(Style style, std::size_t size, Line line) : board_{style, line} {
    if (size > max_grid_size) {
      refuse(line, "the limit for a grid is " + to_string(max_grid_size));
    }
    board_.columns.assign(size, empty_row);
  }

  void add_row(std::string_view marks) {
    const int n = board_.size();
    for (int column = 0; column < n; ++column) {
      const char mark = marks[column];
      // For speed: the last square of this colour was a dot too, so `seen` has it already.
      if (mark == '.' && column > 1 && marks[column - 2] == '.') continue;
      std::string& seen = on_colour_[(row_ + column) % 2];
      if (!is_one_of(mark, seen)) seen += mark;
      if (is_one_of(mark, "Xx#")) {
        if (!board_.blocked) board_.blocked.emplace(n);
        board_.blocked->block({row_, column});
      } else if (is_one_of(mark, "Qq1")) {
        add_queen({row_, column}, board_);
      }
    }
    ++row_;
  }

  // Refuses marks whose meaning is in doubt. If the label `says_blocked`, that includes 1.
  ParsedBoard finish(bool says_blocked = false) {
    const std::string seen = on_colour_[0] + on_colour_[1];
    const auto refuse_doubt = [&](const std::string& doubt) {
      refuse(board_.line, "on the board that starts here, " + doubt +
                              ": write Q for a queen, X for a blocked square and . for a free one");
    };
    if (has_any(seen, "1") && has_any(seen, "Qq")) refuse_doubt("both 1 and Q could be the queens");
    for (const char mark : seen) {
      const bool is_doubtful = mark == '1'
                                   ? says_blocked && !board_.blocked
                                   : is_one_of(mark, doubtful_marks) && !is_surely_free(mark, seen);
      if (is_doubtful) {
        refuse_doubt((mark == '@' ? "'@' or a dark box" : excerpt({&mark, 1})) +
                     " could be a queen or a blocked square");
      }
    }
    return std::move(board_);
  }

 private:
  // A doubtful mark is free where the queens are plain to see and no other mark could be free. It
  // is also free where it fills one colour of a chessboard, and something else fills the other.
  [[nodiscard]] bool is_surely_free(char mark, std::string_view seen) const {
    const std::string no_rivals = std::string("Qq1Xx#") + mark + (mark == '0' ? empty_cell : mark);
    const int colour = is_one_of(mark, on_colour_[0]) ? 0 : 1;
    const bool fills_colour =
        is_made_of(on_colour_[colour], no_rivals) && !is_one_of(mark, on_colour_[1 - colour]);
    return (fills_colour && board_.size() > 2) ||
           (is_made_of(seen, no_rivals) && (mark == '0' || has_any(seen, "Qq1")));
  }

  ParsedBoard board_;
  int row_ = 0;
  std::array<std::string, 2> on_colour_;  // the marks seen on light squares, and on dark ones
};

// Without a queen it needs four rows, or "2/2" and dates would pass for boards. With a queen and
// several rows it may hold a slip, which must be refused and not passed over.
inline bool is_fen(std::string_view word) {
  const auto slashes = std::ranges::count(word, '/');
  if (slashes == 0 || word[0] == '/') return false;
  const auto slips = std::ranges::count_if(
      word, [](char c) { return !is_digit(c) && !is_one_of(c, "/QqXx#._-KkRrBbNnPp"); });
  if (!has_any(word, "Qq")) return slashes > 2 && slips == 0;
  return slips <= (slashes > 1 && std::ranges::count_if(word, is_digit) > 3 ? 2 : 0);
}

inline ParsedBoard read_fen(std::string_view word, Line line) {
  if (word.ends_with('/')) word.remove_suffix(1);
  const std::size_t n = std::ranges::count(word, '/') + 1;
  Drawing drawing(Style::fen, n, line);
  for (std::size_t row = 0; row < n; ++row) {
    const std::string_view whole = word.substr(0, word.find('/'));
    word.remove_prefix(std::min(word.size(), whole.size() + 1));
    std::string marks;
    for (std::string_view rest = whole; !rest.empty() && marks.size() <= n;) {
      const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
      if (digits.empty() && !is_mark(rest[0])) refuse(line, why_not_a_row(rest.substr(0, 1)));
      marks += digits.empty() ? std::string(1, rest[0])
                              : std::string(std::min<std::size_t>(number_in(digits), n + 1), '.');
      rest.remove_prefix(std::max<std::size_t>(digits.size(), 1));
    }
    if (marks.size() != n) {
      refuse(line, "this FEN has " + to_string(n) + " rows, but " + excerpt(whole) +
                       " is not a row of as many squares");
    }
    drawing.add_row(marks);
  }
  return drawing.finish();
}

}  // namespace nqueens::reading
