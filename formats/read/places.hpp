// Squares and pairs, from the way that they were written to where they lie on a board.
#pragma once

#include "formats/read/drawing.hpp"

namespace nqueens::reading {

// What a label says about the squares beside it.
enum class Role { none, solution, queens, blocked, unclear };

// Squares with such a role may be a part of a board that is given in another notation.
constexpr bool is_queens_or_blocked(Role role) {
  return role == Role::queens || role == Role::blocked;
}

// A square or a pair as it was written. Where it lies depends on the size and on the other pairs.
struct Place {
  enum Kind : char { named, pair, from_0, from_1, diagonal };  // the last three are CSPLib's
  enum Form : char { other, keyed, bracketed, unbracketed };   // "row 0, col 1", "(0, 1)", "0 1"

  int row = 0;     // or a rank, or a diagonal's index
  int column = 0;  // or a file, or a diagonal's direction
  Line line = 0;
  Kind kind = pair;
  Form form = other;
  bool is_blocked = false;

  // Two numbers and no more could also be two columns, or the sides of the board.
  [[nodiscard]] bool is_bare() const { return form == bracketed || form == unbracketed; }
  [[nodiscard]] int largest() const { return std::max(row, column); }
  [[nodiscard]] std::string text() const {
    if (kind == named) return square_name({0, column - 1}, row);
    return "the pair (" + to_string(row) + ", " + to_string(column) + ")";
  }
};

using Places = std::vector<Place>;

inline void require_room(std::size_t places, Line line) {
  constexpr std::size_t most = 4 * max_board_size;  // every diagonal of the largest board
  if (places > most) refuse(line, "too many squares: the limit is " + to_string(most));
}

[[noreturn]] inline void refuse_unclear_role(Line line) {
  refuse(line,
         "this could give queens or blocked squares: put queens: or blocked: before them, and no "
         "other words",
         way_out);
}

// Pairs count from 0 if one has a 0, and from 1 if one has an n.
inline int first_number(const Places& places, std::optional<int> n,
                        std::optional<Notation> notation) {
  if (notation > Notation::pairs) return notation == Notation::pairs_from_1 ? 1 : 0;
  int largest = 0;
  for (const Place& place : places) {
    if (place.kind == Place::pair && (place.row == 0 || place.column == 0)) return 0;
    if (place.kind == Place::pair) largest = std::max(largest, place.largest());
  }
  // "8 2" above two pairs is more likely the size and their number than a queen.
  const Place& head = places[0];
  if (head.is_bare() && head.row == largest && head.column + 1 == std::ssize(places) &&
      largest > head.column + 1 && head.line < places.back().line) {
    refuse(head.line,
           "this could be a queen, or the size and the number of queens: leave it out, or give "
           "--notation pairs-from-1");
  }
  if (largest == 0 || !n || largest >= *n) return 1;
  refuse(head.line,
         "these pairs could count from 0 or from 1: give --notation pairs-from-0 or "
         "pairs-from-1, or name the squares, as in b4 d5");
}

// The size of the smallest board that holds them, if pairs count from `first`.
inline int smallest_size(const Places& places, int first) {
  int size = 0;
  for (const Place& place : places) {
    const bool is_from_0 = place.kind == Place::from_0 || (place.kind == Place::pair && first == 0);
    size = std::max(size, std::min(place.largest(), max_board_size) + (is_from_0 ? 1 : 0));
  }
  return size;
}

inline void keep_first_diagonals(int count, Places& places) {
  const Line line = places.back().line;
  int seen = 0;
  std::erase_if(places,
                [&](const Place& at) { return at.kind == Place::diagonal && ++seen > count; });
  if (count > seen) refuse(line, "numdiags must be from 0 to " + to_string(seen));
}

// For a diagonal, this gives its top square. The diagonal [v, 1] is row + column = v, and [v, 0] is
// row - column = v - (n - 1).
inline Square locate(const Place& place, int n, int first) {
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

// `first` is the number that pairs count from.
inline void put_places(const Places& places, int first, ParsedBoard& board) {
  std::vector<std::tuple<int, int, const Place*>> queens;
  queens.reserve(places.size());
  for (const Place& place : places) {
    const Square square = locate(place, board.size(), first);
    if (place.is_blocked && !board.blocked) board.blocked.emplace(board.size());
    if (place.kind == Place::diagonal) {
      board.blocked->block_diagonal(square, place.column == 1 ? Slope::rising : Slope::falling);
    } else if (place.is_blocked) {
      board.blocked->block(square);
    } else {
      queens.emplace_back(square.row, square.column, &place);
    }
  }
  std::ranges::sort(queens);
  Square last{-1, -1};
  for (const auto& [row, column, place] : queens) {
    if (last == Square{row, column}) refuse(place->line, place->text() + " is named twice");
    last = {row, column};
    add_queen(last, board);
  }
}

}  // namespace nqueens::reading
