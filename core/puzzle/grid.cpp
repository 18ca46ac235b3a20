#include "core/puzzle/grid.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "core/bits.hpp"

namespace nqueens {
namespace {

std::vector<int> all_lines(int n) {
  std::vector<int> lines(n);
  std::iota(lines.begin(), lines.end(), 0);
  return lines;
}

}  // namespace

Grid Grid::of_whole(const Board& board) {
  Grid grid{all_lines(board.size()), all_lines(board.size()), {}};
  for (const int row : grid.rows) grid.allowed.push_back(board.allowed(row));
  return grid;
}

Grid Grid::of(const Remainder& remainder) {
  Grid grid{remainder.rows(), remainder.columns(), {}};
  for (int row = 0; row < grid.size(); ++row) grid.allowed.push_back(remainder.free_in_row(row));
  return grid;
}

Grid Grid::of(const Problem& problem) {
  const std::span masks = std::span(problem.allowed).first(problem.size());
  Grid grid{problem.rows, problem.columns, {masks.begin(), masks.end()}};
  if (!problem.is_large()) grid.rows = grid.columns = all_lines(problem.n);
  return grid;
}

Problem Grid::problem(int n) const {
  Problem problem{.n = n};
  for (int row = 0; row < size(); ++row) {
    problem.allowed[row] = static_cast<std::uint32_t>(allowed[row]);
  }
  if (problem.is_large()) {
    problem.rows = rows;
    problem.columns = columns;
  }
  return problem;
}

Grid Grid::transposed() const {
  Grid image{columns, rows, std::vector<std::uint64_t>(size())};
  for (int row = 0; row < size(); ++row) {
    for (const int column : bits_of(allowed[row])) image.allowed[column] |= std::uint64_t{1} << row;
  }
  return image;
}

bool Grid::has_dead_row() const { return std::ranges::count(allowed, 0U) != 0; }

std::uint64_t Grid::attacked(Square queen, int row) const {
  const int distance = rows[row] - rows[queen.row];
  std::uint64_t squares = std::uint64_t{1} << queen.column;
  if (columns.back() - columns.front() == size() - 1) {  // no gaps, so a diagonal is a shift
    const int shift = std::abs(distance);
    if (shift >= size()) return squares;
    return (squares | squares << shift | squares >> shift) & low_bits<std::uint64_t>(size());
  }
  for (const int column : {columns[queen.column] - distance, columns[queen.column] + distance}) {
    const auto at = std::ranges::lower_bound(columns, column);
    if (at != columns.end() && *at == column) squares |= std::uint64_t{1} << (at - columns.begin());
  }
  return squares;
}

void Grid::place(Square queen) {
  for (int row = 0; row < size(); ++row) {
    allowed[row] &= row == queen.row ? std::uint64_t{1} << queen.column : ~attacked(queen, row);
  }
}

}  // namespace nqueens
