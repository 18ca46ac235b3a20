#include "core/puzzle/free_squares.hpp"

#include <algorithm>
#include <numeric>

#include "core/bits.hpp"

namespace nqueens {
namespace {

template <class IsFree>
void list_squares(const std::vector<int>& rows, const std::vector<int>& columns,
                  const IsFree& is_free, FreeSquares& free) {
  free.size = static_cast<int>(rows.size());
  free.lines = 2 * free.size;
  if (rows.empty()) return;
  const int n = std::max(rows.back(), columns.back()) + 1;
  std::vector<int> numbers(line_count(n));  // 0 until a diagonal has been given one
  const auto number_of = [&](Square square, Family family) {
    int& number = numbers[line_through(square, family, n)];
    if (number == 0) number = free.lines++;
    return number;
  };
  for (int row = 0; row < free.size; ++row) {
    for (int column = 0; column < free.size; ++column) {
      if (!is_free(row, column)) continue;
      const Square square{rows[row], columns[column]};
      free.squares.push_back({row, free.size + column, number_of(square, Family::rising),
                              number_of(square, Family::falling)});
    }
  }
}

}  // namespace

FreeSquares::FreeSquares(const Remainder& remainder) {
  const auto is_free = [&](int row, int column) {
    return remainder.is_free({remainder.rows()[row], remainder.columns()[column]});
  };
  list_squares(remainder.rows(), remainder.columns(), is_free, *this);
}

FreeSquares::FreeSquares(const Grid& grid) {
  const auto is_free = [&](int row, int column) { return has_bit(grid.allowed[row], column); };
  list_squares(grid.rows, grid.columns, is_free, *this);
}

// A counting sort. Each start begins at its line's end, and moves back as the line is filled.
SquaresByLine::SquaresByLine(const FreeSquares& free, std::span<const Family> families)
    : starts_(free.lines + 1), positions_(free.squares.size() * families.size()) {
  for (const FreeSquares::Lines& square : free.squares) {
    for (const Family family : families) ++starts_[square[static_cast<int>(family)]];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (int at = static_cast<int>(free.squares.size()) - 1; at >= 0; --at) {
    for (const Family family : families) {
      positions_[--starts_[free.squares[at][static_cast<int>(family)]]] = at;
    }
  }
}

}  // namespace nqueens
