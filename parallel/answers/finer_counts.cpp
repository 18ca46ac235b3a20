// Counts by column and by square.
//
// The solutions with a queen on a square are the count of a puzzle. Two facts spare most of the
// counts: the board's symmetries give many squares one value, and each row adds up to the total.
// For n = 17, the letters are counted, the stars follow from the sums of their rows, and the dots
// are images of those under a symmetry:
//
//     a a a a a a a a * . . .
//     . b b b b b b b * . . .
//     . . c c c c c c * . . .
//                ...
//     . . . . . . . h * . . .
//     . . . . . . . . i . . .     This row has nothing left to derive, so its sum checks the rest.
#include <algorithm>
#include <bit>
#include <cstdlib>
#include <numeric>
#include <stdexcept>
#include <string>

#include "core/bits.hpp"
#include "nqueens/answers.hpp"
#include "parallel/answers/solution_set.hpp"
#include "parallel/count/totals.hpp"

namespace nqueens {
namespace {

using SquareCounts = std::vector<std::vector<Count>>;

// The squares whose counts are still unknown. An orbit is a square with its images under those
// symmetries that the puzzle has, so all squares of an orbit have the same count.
class OpenSquares {
 public:
  OpenSquares(const Grid& grid, int n) : n_(n), is_open_(n * n) {
    std::vector<Square> allowed;
    for (int row = 0; row < grid.size(); ++row) {
      for (const int column : bits_of(grid.allowed[row])) {
        allowed.push_back({grid.rows[row], grid.columns[column]});
        is_open_[place_of(allowed.back())] = true;
      }
    }
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      const auto stays_allowed = [&](Square square) { return contains(image(square, symmetry)); };
      if (std::ranges::all_of(allowed, stays_allowed)) symmetries_.push_back(symmetry);
    }
  }

  [[nodiscard]] bool contains(Square square) const { return is_open_[place_of(square)]; }

  // Closes a square and its images, and returns them, each once.
  std::vector<Square> take_orbit(Square square) {
    std::vector<Square> orbit;
    for (const int symmetry : symmetries_) {
      const Square next = image(square, symmetry);
      if (contains(next)) orbit.push_back(next);
      is_open_[place_of(next)] = false;
    }
    return orbit;
  }

 private:
  [[nodiscard]] int place_of(Square square) const { return square.row * n_ + square.column; }

  // The three bits of `symmetry` transpose the board, and flip its rows and its columns.
  [[nodiscard]] Square image(Square square, unsigned symmetry) const {
    if (has_bit(symmetry, 0)) std::swap(square.row, square.column);
    if (has_bit(symmetry, 1)) square.row = n_ - 1 - square.row;
    if (has_bit(symmetry, 2)) square.column = n_ - 1 - square.column;
    return square;
  }

  int n_;
  std::vector<bool> is_open_;
  std::vector<int> symmetries_;
};

struct Orbit {
  Square on_grid;  // where its first square lies
  std::vector<Square> squares;
  bool is_derived = false;  // if so, its count follows from the sum of that square's row
};

// Each row's orbits come from the edge inwards. The last is derived from the others, unless it is
// the only new one in a row with several squares: that row's sum is kept as a check.
std::vector<Orbit> orbits_of(const Grid& grid, int n) {
  OpenSquares open(grid, n);
  std::vector<Orbit> orbits;
  for (int row = 0; row < grid.size(); ++row) {
    std::vector<int> columns;
    for (const int column : bits_of(grid.allowed[row])) columns.push_back(column);
    std::ranges::stable_sort(columns, std::greater(), [&](int column) {
      return std::abs(2 * grid.columns[column] - (n - 1));  // the distance from the middle
    });
    const std::size_t before = orbits.size();
    for (const int column : columns) {
      const Square square{grid.rows[row], grid.columns[column]};
      if (open.contains(square)) orbits.push_back({{row, column}, open.take_orbit(square)});
    }
    const std::size_t added = orbits.size() - before;
    if (added > 1 || (added == 1 && columns.size() == 1)) orbits.back().is_derived = true;
  }
  return orbits;
}

Count sum_of(const std::vector<Count>& counts) {
  return std::accumulate(counts.begin(), counts.end(), Count());
}

Count derive(const Orbit& orbit, const SquareCounts& counts, Count total) {
  const int row = orbit.squares[0].row;
  const auto in_row =
      static_cast<std::uint64_t>(std::ranges::count(orbit.squares, row, &Square::row));
  return (total - std::min(total, sum_of(counts[row]))) / in_row;
}

void check_sums(const SquareCounts& counts, Count total) {
  for (std::size_t line = 0; line < counts.size(); ++line) {
    Count in_column;
    for (const std::vector<Count>& row : counts) in_column += row[line];
    if (in_column == total && sum_of(counts[line]) == total) continue;
    throw VerificationError("the counts of the squares in row or column " + std::to_string(line) +
                            " do not add up to the total, " + to_string(total));
  }
}

}  // namespace

std::vector<Count> count_by_column(const Board& board, const Options& options) {
  const int n = board.size();
  Call call(options, n);
  call.refuse_checkpoint();
  SolutionSet solutions(board, call);
  const Grid& whole = solutions.whole();
  std::vector<Count> counts(n);
  call.progress().begin(Stage::counting, 0);
  const auto fixed = std::ranges::find(board.queens(), 0, &Square::row);
  if (fixed != board.queens().end()) {
    counts[fixed->column] = solutions.count(whole, Stage::counting, 1);
  } else if (n > 0) {
    // On a plain board, the right half of the counts is the mirror image of the left.
    const bool mirrors = board.is_plain();
    const std::uint64_t columns = mirrors ? low_bits((n + 1) / 2) : whole.allowed[0];
    double done = 0;
    for (const int column : bits_of(columns)) {
      Grid part = whole;
      part.place({0, column});
      const double until = std::min(++done / std::popcount(columns), nearly_done);
      counts[whole.columns[column]] = solutions.count(part, Stage::counting, until);
      if (mirrors) counts[n - 1 - column] = counts[column];
    }
    if (mirrors) check_total(Problem::plain(n), sum_of(counts));
  }
  call.progress().finish();
  return counts;
}

SquareCounts count_by_square(const Board& board, const Options& options) {
  const int n = board.size();
  Call call(options, n);
  call.refuse_checkpoint();
  SolutionSet solutions(board, call);
  if (n > max_by_square_size) {
    throw std::invalid_argument("to count by square, n must be at most " +
                                std::to_string(max_by_square_size) + ", not " + std::to_string(n));
  }
  const Grid& whole = solutions.whole();
  const std::vector<Orbit> orbits = orbits_of(whole, n);
  const auto all = static_cast<double>(1 + std::ranges::count(orbits, false, &Orbit::is_derived));
  double done = 0;
  const auto count_part = [&](const Grid& part) {
    return solutions.count(part, Stage::counting, std::min(++done / all, nearly_done));
  };
  call.progress().begin(Stage::counting, 0);
  const Count total = count_part(whole);
  if (board.is_plain()) check_total(Problem::plain(n), total);

  SquareCounts counts(n, std::vector<Count>(n));
  for (auto orbit = orbits.begin(); orbit != orbits.end() && total != 0; ++orbit) {
    Grid part = whole;
    part.place(orbit->on_grid);
    const Count value = orbit->is_derived ? derive(*orbit, counts, total) : count_part(part);
    for (const auto [row, column] : orbit->squares) counts[row][column] = value;
  }
  for (const auto [row, column] : board.queens()) counts[row][column] = total;
  check_sums(counts, total);
  call.progress().finish();
  return counts;
}

}  // namespace nqueens
