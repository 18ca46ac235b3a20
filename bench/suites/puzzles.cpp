// A puzzle should take about as long to count whichever way round it lies.
#include <algorithm>
#include <array>
#include <ctime>
#include <limits>
#include <utility>

#include "bench/suites/checks.hpp"
#include "core/bits.hpp"
#include "core/solve/random.hpp"
#include "nqueens/nqueens.hpp"

namespace nqueens::suites {
namespace {

// Blocks each square with the chance in a hundred that `percent` gives it, except the squares of
// one hidden solution.
template <class Percent>
Board blocked_around_a_solution(int n, std::uint64_t seed, const Percent& percent) {
  const Solution hidden = random_solution(n, seed).value();
  SeededRandom random(seed, 1);
  Board board(n);
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      if (random.below(100) < percent(row, column) && column != hidden[row])
        board.block({row, column});
    }
  }
  return board;
}

// Open at the top, and nearly closed at the bottom.
Board ramp(std::uint64_t seed) {
  return blocked_around_a_solution(32, seed,
                                   [](int row, int) { return std::min(row * 9 / 2, 95); });
}

// Open but for a band of rows, which the seed moves down the board.
Board band(std::uint64_t seed) {
  const auto top = static_cast<int>(seed * 3 % 13);
  return blocked_around_a_solution(
      26, seed, [=](int row, int) { return row >= top && row < top + 13 ? 90 : 0; });
}

// Three closed rectangles.
Board blocks(std::uint64_t seed) {
  SeededRandom random(seed, 2);
  std::array<Square, 3> corners;
  for (Square& corner : corners) corner = {random.below(14), random.below(12)};
  return blocked_around_a_solution(19, seed, [&](int row, int column) {
    const auto covers = [&](Square corner) {
      return row >= corner.row && row < corner.row + 5 && column >= corner.column &&
             column < corner.column + 7;
    };
    return std::ranges::any_of(corners, covers) ? 100 : 0;
  });
}

// The last rows of a solution.
Board fixed_queens(std::uint64_t seed) {
  const Solution hidden = random_solution(30, seed).value();
  Board board(30);
  for (int row = 18; row < 30; ++row) board.place({row, hidden[row]});
  return board;
}

// The three bits of `symmetry` transpose the board, and flip its rows and its columns.
Board turned(const Board& board, unsigned symmetry) {
  const auto image = [&](Square square) {
    if (has_bit(symmetry, 0)) std::swap(square.row, square.column);
    if (has_bit(symmetry, 1)) square.row = board.size() - 1 - square.row;
    if (has_bit(symmetry, 2)) square.column = board.size() - 1 - square.column;
    return square;
  };
  Board result(board.size());
  for (const Square queen : board.queens()) result.place(image(queen));
  for (const Square square : board.blocked_squares()) result.block(image(square));
  return result;
}

// Counts all eight images on one thread, and compares their CPU times.
void orientations(benchmark::State& state, Board (*family)(std::uint64_t)) {
  const Board board = family(state.range(0));
  std::array<double, 8> seconds{};
  seconds.fill(std::numeric_limits<double>::infinity());
  std::array<Count, 8> counts;
  for ([[maybe_unused]] const auto iteration : state) {
    for (unsigned symmetry = 0; symmetry < 8; ++symmetry) {
      const Board image = turned(board, symmetry);
      const std::clock_t start = std::clock();
      counts[symmetry] = count(image, {.threads = 1});
      const double taken = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
      seconds[symmetry] = std::min(seconds[symmetry], taken);
    }
  }
  if (counts[0] == 0 || std::ranges::count(counts, counts[0]) != 8)
    return fail(state, "wrong count");
  const auto [best, worst] = std::ranges::minmax(seconds);
  state.counters["best_seconds"] = best;
  state.counters["worst_to_best"] = worst / best;
}

void five_seeds(benchmark::internal::Benchmark* benchmark) {
  benchmark->DenseRange(1, 5)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(orientations, ramp, ramp)->Apply(five_seeds);
BENCHMARK_CAPTURE(orientations, band, band)->Apply(five_seeds);
BENCHMARK_CAPTURE(orientations, blocks, blocks)->Apply(five_seeds);
BENCHMARK_CAPTURE(orientations, queens, fixed_queens)->Apply(five_seeds);

}  // namespace
}  // namespace nqueens::suites
