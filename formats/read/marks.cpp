#include "formats/read/marks.hpp"

#include <algorithm>
#include <utility>

#include "formats/read/row.hpp"
#include "nqueens/formats.hpp"

namespace nqueens::reading {

Marks::Marks(Context& context, int size, std::uint64_t line) : context_(context) {
  if (size > max_grid_size) {
    context.source.refuse_at(line, "the limit for a grid is " + std::to_string(max_grid_size));
  }
  board_.line = line;
  board_.columns.assign(size, empty_row);
}

void Marks::add(char mark, Square first, int count) {
  for (int i = 0; i < std::min(count, 2); ++i) {
    std::string& seen = on_colour_[(first.row + first.column + i) % 2];
    if (!is_one_of(mark, seen)) seen += mark;
  }
  if (mark == '.') return;
  const bool is_queen = is_one_of(mark, queen_marks);
  if (!is_queen && !(context_.is_puzzle && is_one_of(mark, block_marks))) return;
  for (Square square = first; square.column < first.column + count; ++square.column) {
    if (!is_queen) {
      board_.blocked.push_back(square);
    } else if (context_.is_puzzle || board_.extra_queens.empty() ||
               board_.columns[square.row] == empty_row) {
      board_.add_queen(square);
    }
  }
}

void Marks::deliver() {
  const std::string seen = on_colour_[0] + on_colour_[1];
  const auto has = [&](std::string_view marks) { return seen.find_first_of(marks) != seen.npos; };
  const auto refuse = [&](const std::string& doubt) {
    context_.source.refuse_at(board_.line, "on the board that starts here, " + doubt +
                                               ": write Q for a queen, X for a blocked square and "
                                               ". for a free one");
  };
  if (has("1") && has("Qq")) refuse("both 1 and Q could be the queens");
  // A doubtful mark is free where the queens are plain to see, and no other mark could be free. It
  // is also free where it fills one colour of a chessboard, and something else the other.
  for (const char mark : seen) {
    if (!is_one_of(mark, doubtful_marks)) continue;
    const auto has_rival = [&](std::string_view marks) {
      return std::ranges::any_of(marks, [&](char other) {
        return other != mark && !is_one_of(other, "Qq1Xx#") && (mark != '0' || other != empty_cell);
      });
    };
    const bool is_only = !has_rival(seen) && (mark == '0' || has(queen_marks));
    const int colour = is_one_of(mark, on_colour_[0]) ? 0 : 1;
    const bool is_colour = board_.size() > 2 && !has_rival(on_colour_[colour]) &&
                           !is_one_of(mark, on_colour_[1 - colour]);
    if (is_only || is_colour) continue;
    refuse((mark == '@' ? "'@' or a dark box" : excerpt({&mark, 1})) +
           " could be a queen or a blocked square");
  }
  context_.deliver(std::move(board_));
}

// Without a queen it needs four rows, or "2/2" and dates would pass for boards. With a queen and
// four rows it may hold a slip, which must be refused and not passed over.
bool is_fen(const Token& word) {
  if (word.kind != 'w' || word.text[0] == '/') return false;
  const auto slashes = std::ranges::count(word.text, '/');
  const bool has_queen = word.text.find_first_of("Qq") != word.text.npos;
  if (slashes < (has_queen ? 1 : 3)) return false;
  const auto slips = std::ranges::count_if(
      word.text, [](char c) { return !is_one_of(c, "/0123456789QqXx#._-KkRrBbNnPp"); });
  return slips <=
         (has_queen && slashes > 1 && std::ranges::count_if(word.text, is_digit) > 3 ? 2 : 0);
}

void read_fen(Context& context, std::string_view word) {
  if (word.ends_with('/')) word.remove_suffix(1);
  const int n = static_cast<int>(std::ranges::count(word, '/')) + 1;
  Marks marks(context, n, context.source.line());
  for (int row = 0; row < n; ++row) {
    const std::string_view whole = word.substr(0, word.find('/'));
    word.remove_prefix(std::min(word.size(), whole.size() + 1));
    int column = 0;
    for (std::string_view rest = whole; !rest.empty() && column <= n;) {
      const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
      const int count = digits.empty() ? 1 : std::min(number_in(digits), n + 1);
      if (digits.empty() && marks_in(rest.substr(0, 1)).empty()) {
        context.source.refuse(why_not_a_row(rest.substr(0, 1)));
      }
      if (column + count <= n) marks.add(digits.empty() ? rest[0] : '.', {row, column}, count);
      column += count;
      rest.remove_prefix(std::max<std::size_t>(digits.size(), 1));
    }
    if (column == n) continue;
    context.source.refuse("this FEN has " + std::to_string(n) + " rows, but " + excerpt(whole) +
                          " is not a row of as many squares");
  }
  marks.deliver();
}

}  // namespace nqueens::reading
