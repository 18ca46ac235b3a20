// A search that goes row by row meets a puzzle's tight spots too late. This one branches on the row
// or column that is tightest. That still has a heavy tail: one bad early choice on an
// open board can hide every solution behind a subtree that is too large to refute. Restarting
// cures that but throws away proofs, so one search runs to the end, and now and then pauses for a
// short probe that starts afresh with other random choices.
#include "core/solve/completion.hpp"

#include <array>
#include <cstdlib>

#include "core/bits.hpp"
#include "core/plan.hpp"
#include "core/solve/matching.hpp"
#include "core/solve/random.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

using Mask = std::uint64_t;

constexpr int steps_per_probe = 512;
constexpr int steps_between_probes = 8 * steps_per_probe;

// Without a popcount instruction in the baseline, std::popcount would be a library call.
constexpr int count_squares(Mask mask) {
  mask -= mask >> 1 & 0x5555555555555555;
  mask = (mask & 0x3333333333333333) + (mask >> 2 & 0x3333333333333333);
  return static_cast<int>(((mask + (mask >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

// The free squares of the rows that have no queen yet.
struct Position {
  Mask open_rows = 0;
  Mask open_columns = 0;
  std::array<Mask, Board::max_size> free{};
};

// The squares of one row or column, of which exactly one must take a queen.
struct Choice {
  bool in_row = true;
  int line = 0;
  Mask untried = 0;

  [[nodiscard]] Square square(int index) const {
    return in_row ? Square{line, index} : Square{index, line};
  }
};

// Counts the free squares of all columns at once: bit c of more_than[k] says that column c has more
// than k. Columns with many are never the scarcest line that matters.
struct ColumnTally {
  static constexpr int levels = 4;
  std::array<Mask, levels> more_than{};

  [[nodiscard]] Mask exactly(int squares) const {
    return more_than[squares - 1] & ~more_than[squares];
  }

  void add(Mask row) {
    for (std::size_t k = more_than.size() - 1; k > 0; --k) more_than[k] |= more_than[k - 1] & row;
    more_than[0] |= row;
  }
};

Choice row_choice(const Position& position, int row) {
  return {.in_row = true, .line = row, .untried = position.free[row]};
}

Choice column_choice(const Position& position, int column) {
  Choice choice{.in_row = false, .line = column};
  for (const int row : bits_of(position.open_rows)) {
    choice.untried |= (position.free[row] >> column & 1) << row;
  }
  return choice;
}

// Picks the line to branch on: the one with the fewest free squares for the number of dead ends
// that it has caused, so the search learns where the puzzle is tight.
class Brancher {
 public:
  // A choice with nothing to try marks a dead end.
  Choice choose(const Position& position) {
    ColumnTally tally;
    Mask forced_rows = 0;
    for (const int row : bits_of(position.open_rows)) {
      const Mask free = position.free[row];
      if (free == 0) return dead_end(row_failures_[row]);
      tally.add(free);
      forced_rows |= static_cast<Mask>(free == lowest_bit(free)) << row;
    }
    if (const Mask empty = position.open_columns & ~tally.more_than[0]; empty != 0) {
      return dead_end(column_failures_[std::countr_zero(empty)]);
    }
    if (forced_rows != 0) return row_choice(position, std::countr_zero(forced_rows));
    if (const Mask forced = tally.exactly(1); forced != 0) {
      return column_choice(position, std::countr_zero(forced));
    }
    return tightest(position, tally);
  }

  // The queen that led to a dead end shares the blame with the line that it emptied.
  void blame(Square queen) {
    ++row_failures_[queen.row];
    ++column_failures_[queen.column];
  }

 private:
  static Choice dead_end(std::uint64_t& failures) {
    ++failures;
    return {};
  }

  [[nodiscard]] Choice tightest(const Position& position, const ColumnTally& tally) const {
    Choice best;
    std::uint64_t best_squares = 1;
    std::uint64_t best_weight = 0;
    const auto consider = [&](Choice line, std::uint64_t squares, std::uint64_t failures) {
      const std::uint64_t weight = failures + 1;
      if (weight * best_squares <= best_weight * squares) return;
      best = line;
      best_squares = squares;
      best_weight = weight;
    };
    for (const int row : bits_of(position.open_rows)) {
      consider(row_choice(position, row), count_squares(position.free[row]), row_failures_[row]);
    }
    for (int squares = 2; squares < ColumnTally::levels; ++squares) {
      for (const int column : bits_of(tally.exactly(squares))) {
        consider({.in_row = false, .line = column}, squares, column_failures_[column]);
      }
    }
    return best.in_row ? best : column_choice(position, best.line);
  }

  std::array<std::uint64_t, Board::max_size> row_failures_{};
  std::array<std::uint64_t, Board::max_size> column_failures_{};
};

void place(const Position& before, Square queen, Position& after) {
  const Mask column = Mask{1} << queen.column;
  after.open_rows = before.open_rows & ~(Mask{1} << queen.row);
  after.open_columns = before.open_columns & ~column;
  for (const int row : bits_of(after.open_rows)) {
    const int distance = std::abs(row - queen.row);
    after.free[row] = before.free[row] & ~(column | column << distance | column >> distance);
  }
}

// A depth-first search that can be paused.
class Search {
 public:
  enum class Outcome { paused, solved, impossible };

  Search(const Board& board, SeededRandom& random)
      : random_(random), levels_(board.size() + 1), columns_(board.size()) {
    Position& start = levels_[0].position;
    start.open_rows = start.open_columns = low_bits<Mask>(board.size());
    for (const int row : bits_of(start.open_rows)) start.free[row] = board.allowed(row);
    restart();
  }

  void restart() {
    depth_ = 0;
    levels_[0].choice = brancher_.choose(levels_[0].position);
  }

  Outcome advance(int steps) {
    for (; steps > 0; --steps) {
      if (depth_ == columns_.size()) return Outcome::solved;
      for (; levels_[depth_].choice.untried == 0; --depth_) {
        if (depth_ == 0) return Outcome::impossible;
      }
      Level& level = levels_[depth_];
      Level& next = levels_[++depth_];
      const Square queen = take_square(level.choice);
      columns_[queen.row] = queen.column;
      place(level.position, queen, next.position);
      next.choice = brancher_.choose(next.position);
      if (next.choice.untried == 0) brancher_.blame(queen);
    }
    return Outcome::paused;
  }

  [[nodiscard]] const Solution& solution() const { return columns_; }

 private:
  struct Level {
    Position position;
    Choice choice;
  };

  Square take_square(Choice& choice) {
    Mask rest = choice.untried;
    for (int skip = random_.below(count_squares(rest)); skip > 0; --skip) rest &= rest - 1;
    choice.untried ^= lowest_bit(rest);
    return choice.square(std::countr_zero(rest));
  }

  SeededRandom& random_;
  Brancher brancher_;
  std::vector<Level> levels_;
  std::size_t depth_ = 0;
  Solution columns_;
};

}  // namespace

std::optional<Solution> complete(const Board& board, std::uint64_t seed,
                                 const std::stop_token& stop) {
  if (!has_column_for_each_row(board)) return std::nullopt;
  SeededRandom random(seed);
  Search thorough(board, random);
  Search probe(board, random);
  for (;;) {
    throw_if_stopped(stop);
    const Search::Outcome outcome = thorough.advance(steps_between_probes);
    if (outcome == Search::Outcome::solved) return thorough.solution();
    if (outcome == Search::Outcome::impossible) return std::nullopt;
    probe.restart();
    if (probe.advance(steps_per_probe) == Search::Outcome::solved) return probe.solution();
  }
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): stop tokens are passed by value in the API
std::optional<Solution> find_solution(const Board& board, std::stop_token stop) {
  return complete(board, 0, stop);
}

}  // namespace nqueens
