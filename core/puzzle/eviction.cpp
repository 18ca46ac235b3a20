// Local search for puzzles. Random safe squares fill all but a few rows. On a plain board, swaps
// mend the rest, but a swap needs two free squares at once, and a puzzle has few. So a queen that
// finds no safe square evicts another, which must then look for a square in its turn. No queen is
// ever under attack.
#include <algorithm>
#include <array>
#include <optional>

#include "core/puzzle/attempt.hpp"

namespace nqueens {
namespace {

class Eviction {
 public:
  Eviction(const Remainder& remainder, SeededRandom random, Patience patience)
      : remainder_(remainder),
        n_(remainder.board().size()),
        random_(random),
        patience_(patience),
        holder_(line_count(n_), vacant),
        columns_(n_),
        empty_{remainder.rows(), remainder.columns()},
        place_in_empty_(2 * n_) {
    for (const int axis : {0, 1}) {
      for (int at = 0; at < remainder.size(); ++at) place_of(axis, empty_[axis][at]) = at;
    }
  }

  Finding run() {
    for (std::size_t fewest = empty_[0].size(); !empty_[0].empty();) {
      if (!patience_.lasts()) return {};
      // Columns take turns with rows, or one with few free squares would wait long for its queen.
      const int axis = random_.below(2);
      const int line = any_of(empty_[axis]);
      std::optional<Square> square = safe_square(axis, line);
      if (!square) square = contested_square(axis, line);
      if (!square) return {Verdict::impossible};
      put(*square);
      if (empty_[0].size() >= fewest) continue;
      fewest = empty_[0].size();
      patience_.renew();
    }
    for (const Square queen : remainder_.board().queens()) columns_[queen.row] = queen.column;
    return {Verdict::solved, std::move(columns_)};
  }

 private:
  static constexpr int vacant = -1;
  static constexpr int random_tries = 64;

  // Axis 0 stands for rows, and 1 for columns.
  static Square crossing(int axis, int line, int other) {
    return axis == 0 ? Square{line, other} : Square{other, line};
  }

  int& place_of(int axis, int line) { return place_in_empty_[axis * n_ + line]; }

  int any_of(const std::vector<int>& lines) {
    return lines[random_.below(static_cast<int>(lines.size()))];
  }

  // The queens that a new one would evict. No other queen can share two lines with it.
  int queens_in_line_with(Square square) {
    patience_.spend(1);
    int queens = 0;
    for (const int line : lines_through(square, n_)) queens += holder_[line] != vacant ? 1 : 0;
    return queens;
  }

  std::optional<Square> safe_square(int axis, int line) {
    const std::vector<int>& others = empty_[1 - axis];
    const int count = static_cast<int>(others.size());
    const int start = random_.below(count);
    for (int i = 0; i < std::min(count, random_tries); ++i) {
      const int other = count > random_tries ? any_of(others) : others[(start + i) % count];
      const Square square = crossing(axis, line, other);
      if (queens_in_line_with(square) == 0 && remainder_.is_free(square)) return square;
    }
    return std::nullopt;
  }

  // A free square that evicts one queen, or else any free square. Nothing if the line has none.
  std::optional<Square> contested_square(int axis, int line) {
    const std::vector<int>& others = axis == 0 ? remainder_.columns() : remainder_.rows();
    const int count = remainder_.size();
    // Now and then evict several, to get out of a circle of single evictions.
    const int most_evicted = random_.below(256) == 0 ? 3 : 1;
    const int start = random_.below(count);
    std::optional<Square> fallback;
    for (int i = -random_tries, seen = 0; i < count; ++i) {
      const int other = i < 0 ? any_of(others) : others[(start + i) % count];
      const Square square = crossing(axis, line, other);
      const int evicted = queens_in_line_with(square);
      if (!remainder_.is_free(square)) continue;
      if (evicted <= most_evicted) return square;
      if (random_.below(++seen) == 0) fallback = square;
    }
    return fallback;
  }

  void put(Square queen) {
    for (const int line : lines_through(queen, n_)) {
      if (holder_[line] != vacant) evict({holder_[line], columns_[holder_[line]]});
      holder_[line] = queen.row;
    }
    columns_[queen.row] = queen.column;
    for (const int axis : {0, 1}) {
      const int at = place_of(axis, axis == 0 ? queen.row : queen.column);
      empty_[axis][at] = empty_[axis].back();
      place_of(axis, empty_[axis][at]) = at;
      empty_[axis].pop_back();
    }
  }

  void evict(Square queen) {
    for (const int line : lines_through(queen, n_)) holder_[line] = vacant;
    for (const int axis : {0, 1}) {
      const int line = axis == 0 ? queen.row : queen.column;
      place_of(axis, line) = static_cast<int>(empty_[axis].size());
      empty_[axis].push_back(line);
    }
  }

  const Remainder& remainder_;
  int n_;
  SeededRandom random_;
  Patience patience_;
  std::vector<int> holder_;  // by line: the row of its queen, not counting the fixed ones
  Solution columns_;
  std::array<std::vector<int>, 2> empty_;  // the rows and the columns that have no queen
  std::vector<int> place_in_empty_;        // by row and then by column: its position in that list
};

}  // namespace

Finding attempt_by_eviction(const Remainder& remainder, SeededRandom random, Patience patience) {
  return Eviction(remainder, random, patience).run();
}

}  // namespace nqueens
