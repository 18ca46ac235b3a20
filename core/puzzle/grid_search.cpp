#include "core/puzzle/grid_search.hpp"

#include <algorithm>
#include <bit>

#include "core/bits.hpp"

namespace nqueens {
namespace {

constexpr bool has_several(std::uint64_t mask) { return (mask & (mask - 1)) != 0; }

// Takes one of the set bits at random, and returns its position.
int take_at_random(std::uint64_t& mask, SeededRandom& random) {
  std::uint64_t rest = mask;
  if (has_several(mask)) {
    for (int skip = random.below(count_squares(mask)); skip > 0; --skip) rest &= rest - 1;
  } else {
    random.next();  // every step draws one number
  }
  mask ^= lowest_bit(rest);
  return std::countr_zero(rest);
}

}  // namespace

SafeSquares::SafeSquares(const Grid& grid) {
  const int size = grid.size();
  if (size == 0) return;
  if (grid.rows.back() - grid.rows.front() == size - 1) {
    // With no gaps between the rows, only the distance matters. So each column has one list, from
    // size - 1 rows above the queen to as many below, and the table stays in the cache.
    origin_ = size - 1;
    row_step_ = -1;
    column_step_ = 2 * size - 1;
    for (int column = 0; column < size; ++column) {
      for (int row = 0; row < size - 1; ++row) {
        masks_.push_back(~grid.attacked({size - 1, column}, row));
      }
      for (int row = 0; row < size; ++row) masks_.push_back(~grid.attacked({0, column}, row));
    }
    return;
  }
  row_step_ = size * size;
  column_step_ = size;
  masks_.resize(row_step_ * size);
  for (int row = 0; row < size; ++row) {
    for (const int column : bits_of(grid.allowed[row])) {
      for (int other = 0; other < size; ++other) {
        masks_[row * row_step_ + column * size + other] = ~grid.attacked({row, column}, other);
      }
    }
  }
}

GridSearch::GridSearch(const Grid& grid, const SafeSquares& safe)
    : safe_(&safe), levels_(grid.size() + 1), columns_(grid.size()) {
  Level& start = levels_[0];
  start.open_rows = start.open_columns = low_bits<Mask>(grid.size());
  for (int row = 0; row < grid.size(); ++row) start.free[row] = grid.allowed[row];
  restart();
}

void GridSearch::restart() {
  depth_ = 0;
  enter(levels_[0], levels_[0].free.data(), levels_[0]);
}

Verdict GridSearch::advance(int steps, SeededRandom& random) {
  for (; steps > 0; --steps) {
    if (depth_ == columns_.size()) return Verdict::solved;
    for (; levels_[depth_].untried == 0; --depth_) {
      if (depth_ == 0) return Verdict::impossible;
    }
    Level& level = levels_[depth_];
    Level& next = levels_[++depth_];
    const int index = take_at_random(level.untried, random);
    const int line = level.choice.line;
    const Square queen = level.choice.in_row ? Square{line, index} : Square{index, line};
    columns_[queen.row] = queen.column;
    next.open_rows = level.open_rows & ~(Mask{1} << queen.row);
    next.open_columns = level.open_columns & ~(Mask{1} << queen.column);
    enter(level, (*safe_)[queen], next);
    if (next.untried != 0) continue;
    // The queen that led to a dead end shares the blame with the line that it emptied.
    ++failures_.rows[queen.row];
    ++failures_.columns[queen.column];
  }
  return Verdict::open;
}

inline void GridSearch::enter(const Level& above, const Mask* safe, Level& level) {
  level.choice = choose(above, safe, level);
  level.untried = level.choice.squares;
}

// Fills in the level's free squares. Most levels are dead ends or forced, which one pass shows.
inline GridSearch::Choice GridSearch::choose(const Level& above, const Mask* safe, Level& level) {
  Mask once = 0;  // the columns with at least one free square, and with at least two
  Mask twice = 0;
  int forced_row = Grid::max_size;
  for (const int row : bits_of(level.open_rows)) {
    const Mask free = above.free[row] & safe[row];
    if (free == 0) {
      ++failures_.rows[row];
      return {};
    }
    level.free[row] = free;
    twice |= once & free;
    once |= free;
    forced_row = std::min(forced_row, row | static_cast<int>(has_several(free)) << 6);
  }
  if (const Mask empty = level.open_columns & ~once; empty != 0) {
    ++failures_.columns[std::countr_zero(empty)];
    return {};
  }
  if (forced_row < Grid::max_size) return {true, forced_row, level.free[forced_row]};
  if (once != twice) return column_choice(level, std::countr_zero(once & ~twice));
  return tightest(level);
}

GridSearch::Choice GridSearch::column_choice(const Level& level, int column) {
  Choice choice{.in_row = false, .line = column};
  for (const int row : bits_of(level.open_rows)) {
    choice.squares |= (level.free[row] >> column & 1) << row;
  }
  return choice;
}

// The line with the fewest free squares for the number of dead ends that it has caused, so the
// search learns where the puzzle is tight. Columns with more than three are never the scarcest.
GridSearch::Choice GridSearch::tightest(const Level& level) const {
  int best_line = 0;  // a row, or max_size + a column
  std::uint64_t best_squares = 1;
  std::uint64_t best_weight = 0;
  const auto consider = [&](int line, std::uint64_t squares, std::uint64_t failures) {
    const std::uint64_t weight = failures + 1;
    if (weight * best_squares <= best_weight * squares) return;
    best_line = line;
    best_squares = squares;
    best_weight = weight;
  };
  std::array<Mask, 4> more_than{};  // bit c of [k] says that column c has more than k free squares
  for (const int row : bits_of(level.open_rows)) {
    const Mask free = level.free[row];
    more_than = {more_than[0] | free, more_than[1] | (more_than[0] & free),
                 more_than[2] | (more_than[1] & free), more_than[3] | (more_than[2] & free)};
    consider(row, count_squares(free), failures_.rows[row]);
  }
  for (const int squares : {2, 3}) {
    for (const int column : bits_of(more_than[squares - 1] & ~more_than[squares])) {
      consider(Grid::max_size + column, squares, failures_.columns[column]);
    }
  }
  if (best_line >= Grid::max_size) return column_choice(level, best_line - Grid::max_size);
  return {true, best_line, level.open_rows == 0 ? 0 : level.free[best_line]};
}

double GridSearch::share_left() const {
  double left = 0;
  double branch = 1;
  for (std::size_t at = 0; at <= depth_ && levels_[at].choice.squares != 0; ++at) {
    branch /= count_squares(levels_[at].choice.squares);
    left += branch * count_squares(levels_[at].untried);
  }
  return left;
}

// A level above the present one, so that this search keeps some work. If there is none, depth_.
std::size_t GridSearch::level_to_spare() const {
  std::size_t at = 0;
  while (at < depth_ && levels_[at].untried == 0) ++at;
  return at;
}

double GridSearch::share_to_spare() const {
  const std::size_t spare = level_to_spare();
  if (spare == depth_) return 0;
  double branch = 1;
  for (std::size_t at = 0; at <= spare; ++at) branch /= count_squares(levels_[at].choice.squares);
  return branch;
}

GridSearch GridSearch::split() {
  GridSearch part = *this;
  part.depth_ = level_to_spare();
  Mask& untried = levels_[part.depth_].untried;
  part.levels_[part.depth_].untried = lowest_bit(untried);
  untried ^= lowest_bit(untried);
  return part;
}

}  // namespace nqueens
