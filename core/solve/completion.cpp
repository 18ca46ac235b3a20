// A search that goes row by row meets a puzzle's tight spots too late. This one branches on the row
// or column with the fewest free squares. That still has a heavy tail: one bad early choice on an
// open board can hide a million solutions behind a subtree that takes hours to refute. Restarting
// cures that but throws away proofs, so one search runs to the end, and now and then pauses for a
// short probe that starts afresh with other random choices.
#include "core/solve/completion.hpp"

#include <array>

#include "core/bits.hpp"
#include "core/plan.hpp"
#include "core/solve/random.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

using Mask = std::uint64_t;

constexpr int steps_per_probe = 512;
constexpr int steps_between_probes = 4 * steps_per_probe;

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
  std::array<Mask, 4> more_than{};

  void add(Mask row) {
    for (std::size_t k = more_than.size() - 1; k > 0; --k) more_than[k] |= more_than[k - 1] & row;
    more_than[0] |= row;
  }
};

Choice column_choice(const Position& position, int column) {
  Choice choice{.in_row = false, .line = column};
  for (const int row : bits_of(position.open_rows)) {
    choice.untried |= (position.free[row] >> column & 1) << row;
  }
  return choice;
}

// A choice with nothing to try marks a dead end.
Choice scarcest_line(const Position& position) {
  Choice best;
  int fewest = Board::max_size + 1;
  ColumnTally tally;
  for (const int row : bits_of(position.open_rows)) {
    const Mask free = position.free[row];
    if (free == 0) return {};
    tally.add(free);
    if (const int squares = std::popcount(free); squares < fewest) {
      fewest = squares;
      best = {.in_row = true, .line = row, .untried = free};
    }
  }
  for (int squares = 0; squares < fewest && squares < std::ssize(tally.more_than); ++squares) {
    const Mask scarce = position.open_columns & ~tally.more_than[squares];
    if (scarce != 0) return column_choice(position, std::countr_zero(scarce));
  }
  return best;
}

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
    levels_[0].choice = scarcest_line(levels_[0].position);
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
      next.choice = scarcest_line(next.position);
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
    for (int skip = random_.below(std::popcount(rest)); skip > 0; --skip) rest &= rest - 1;
    choice.untried ^= lowest_bit(rest);
    return choice.square(std::countr_zero(rest));
  }

  SeededRandom& random_;
  std::vector<Level> levels_;
  std::size_t depth_ = 0;
  Solution columns_;
};

}  // namespace

std::optional<Solution> complete(const Board& board, std::uint64_t seed,
                                 const std::stop_token& stop) {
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
