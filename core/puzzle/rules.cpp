#include "core/puzzle/rules.hpp"

namespace nqueens {

Branching FewestSquares::choose(const GridNode& node) {
  int scarcest =
      (Grid::max_size + 1) * Grid::max_size;  // the least of (free squares × max_size + row)
  for (const int row : bits_of(node.open_rows)) {
    scarcest = std::min(scarcest, count_squares(node.free[row]) * Grid::max_size + row);
  }
  const int in_row = scarcest / Grid::max_size;
  if (in_row == 2) return node.on_row(scarcest % Grid::max_size);

  // Counts the squares of all columns at once: bit c of digits[k] is bit k of column c's count.
  std::array<std::uint64_t, 7> digits{};
  for (const int row : bits_of(node.open_rows)) {
    std::uint64_t carry = node.free[row];
    for (std::uint64_t& digit : digits) {
      digit ^= carry;
      carry &= ~digit;
    }
  }
  // From the highest digit down, keep the columns that have a 0 there, if any has.
  std::uint64_t columns = node.open_columns;
  int in_column = 0;
  for (int k = digits.size() - 1; k >= 0; --k) {
    const std::uint64_t with_zero = columns & ~digits[k];
    in_column = 2 * in_column + (with_zero == 0 ? 1 : 0);
    columns = with_zero == 0 ? columns : with_zero;
  }
  if (in_column < in_row) return node.on_column(std::countr_zero(columns));
  return node.on_row(scarcest % Grid::max_size);
}

// Takes the line with the lowest (free squares)² / (dead ends + 1). Squaring saved 8% on impossible
// instances of CSPLib problem 080. Columns with more than three free squares are left out: they
// seldom win, and take time to count.
Branching LearningRule::choose(const GridNode& node) const {
  int best_line = 0;  // numbered as in the lessons
  std::uint64_t best_width = 1;
  std::uint64_t best_weight = 0;
  const auto consider = [&](int line, std::uint64_t squares) {
    const std::uint64_t weight = lessons[line] + 1;
    const std::uint64_t width = squares * squares;
    if (weight * best_width <= best_weight * width) return;
    best_line = line;
    best_width = width;
    best_weight = weight;
  };
  std::array<std::uint64_t, 4> more_than{};  // bit c of [k]: column c has more than k free squares
  for (const int row : bits_of(node.open_rows)) {
    const std::uint64_t free = node.free[row];
    more_than = {more_than[0] | free, more_than[1] | (more_than[0] & free),
                 more_than[2] | (more_than[1] & free), more_than[3] | (more_than[2] & free)};
    consider(row, count_squares(free));
  }
  for (const int squares : {2, 3}) {
    for (const int column : bits_of(more_than[squares - 1] & ~more_than[squares])) {
      consider(Grid::max_size + column, squares);
    }
  }
  return best_line < Grid::max_size ? node.on_row(best_line)
                                    : node.on_column(best_line - Grid::max_size);
}

int LearningRule::take(std::uint64_t& untried) {
  std::uint64_t rest = untried;
  if (has_several(rest)) {
    for (int skip = random.below(count_squares(rest)); skip > 0; --skip) rest &= rest - 1;
  }
  untried ^= lowest_bit(rest);
  return std::countr_zero(rest);
}

}  // namespace nqueens
