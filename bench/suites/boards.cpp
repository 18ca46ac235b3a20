// Solving, checking and listing boards, and counting puzzles.
#include <algorithm>
#include <array>
#include <ctime>
#include <limits>

#include "bench/suites/checks.hpp"
#include "bench/suites/turned.hpp"
#include "core/solve/random.hpp"
#include "nqueens/answers.hpp"
#include "nqueens/formats.hpp"
#include "nqueens/listing.hpp"
#include "nqueens/nqueens.hpp"

namespace nqueens::suites {
namespace {

// Blocks each square with a chance of percent(row, column) in a hundred. The squares of one hidden
// solution stay open.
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

// A puzzle should take about as long to count whichever way round it lies. This counts all eight
// images on one thread, and compares their CPU times.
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

// Times `solve`, which gets a new seed at each call and must return a solution.
template <class Solve>
void time_solving(benchmark::State& state, const Solve& solve) {
  std::optional<Solution> found;
  for (std::uint64_t seed = 0; state.KeepRunning(); ++seed) found = solve(seed);
  if (!found || !is_solution(*found)) fail(state, "not a solution");
}

int size_in(const benchmark::State& state) { return static_cast<int>(state.range(0)); }

void by_formula(benchmark::State& state) {
  time_solving(state, [&](std::uint64_t) { return find_solution(size_in(state)); });
}

void by_local_search(benchmark::State& state) {
  time_solving(state, [&](std::uint64_t seed) { return random_solution(size_in(state), seed); });
}

void by_completion(benchmark::State& state) {
  const Board board =
      blocked_around_a_solution(size_in(state), 1, [&](int, int) { return state.range(1); });
  time_solving(state, [&](std::uint64_t) { return find_solution(board); });
}

// Every second queen of a random solution is fixed.
void from_half_a_solution(benchmark::State& state) {
  const Solution hidden = random_solution(size_in(state), 1).value();
  Board board(size_in(state));
  for (int row = 0; row < board.size(); row += 2) board.place({row, hidden[row]});
  time_solving(state, [&](std::uint64_t) { return find_solution(board); });
}

void by_uniform_draw(benchmark::State& state) {
  const Board board(size_in(state));
  time_solving(state,
               [&](std::uint64_t seed) { return uniform_solution(board, seed, {.threads = 1}); });
}

void read_and_check(benchmark::State& state) {
  std::string text;
  append_solution(TextFormat::columns, find_solution(size_in(state)).value(), text);
  while (state.KeepRunning()) {
    read_boards(bytes_in(text), [&](const ParsedBoard& board) {
      if (board.fault()) fail(state, "misread");
    });
  }
}

BENCHMARK(by_formula)->Name("solve/formula")->Arg(1'000'000)->Unit(benchmark::kMillisecond);
BENCHMARK(by_local_search)->Name("solve/random")->Arg(1'000'000)->Unit(benchmark::kMillisecond);
BENCHMARK(by_completion)
    ->Name("solve/puzzle")
    ->ArgNames({"", "percent_blocked"})
    ->Args({64, 10})
    ->Args({48, 86})
    ->Unit(benchmark::kMillisecond);
BENCHMARK(from_half_a_solution)->Name("solve/half")->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK(by_uniform_draw)->Name("solve/uniform")->Arg(14)->Unit(benchmark::kMillisecond);
BENCHMARK(read_and_check)->Name("check/columns")->Arg(1'000'000)->Unit(benchmark::kMillisecond);

std::string as_columns(const Batch& batch) {
  std::string text;
  for (std::size_t i = 0; i < batch.size; ++i) append_solution(TextFormat::columns, batch[i], text);
  return text;
}

// Lists as `--format columns` does, and throws the text away. Every solution of one size takes the
// same number of bytes, so the length of the text gives their number.
std::uint64_t solutions_listed(int n, int threads) {
  std::uint64_t solutions = 0;
  std::string first;
  for_each_batch(Board(n), {}, as_columns,
                 [&](const Batch& batch, const std::string& text) {
                   if (first.empty()) append_solution(TextFormat::columns, batch[0], first);
                   solutions += text.size() / first.size();
                   return true;
                 },
                 {.threads = threads});
  return solutions;
}

void list_columns(benchmark::State& state) {
  const auto threads = static_cast<int>(state.range(1));
  time_count(state, static_cast<int>(state.range(0)),
             [&](int n) { return solutions_listed(n, threads); });
}

BENCHMARK(list_columns)
    ->Name("list/columns")
    ->ArgNames({"", "threads"})
    ->ArgsProduct({{13, 16}, {1, 2}})
    ->Apply(whole_process);

}  // namespace
}  // namespace nqueens::suites
