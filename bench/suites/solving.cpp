// Finding, completing and checking single boards.
#include <benchmark/benchmark.h>

#include "core/solve/random.hpp"
#include "nqueens/answers.hpp"
#include "nqueens/formats.hpp"

namespace nqueens::suites {
namespace {

void require_solution(benchmark::State& state, const std::optional<Solution>& found) {
  if (!found || !is_solution(*found)) state.SkipWithError("not a solution");
}

void by_formula(benchmark::State& state) {
  std::optional<Solution> found;
  while (state.KeepRunning()) found = find_solution(static_cast<int>(state.range(0)));
  require_solution(state, found);
}

void by_local_search(benchmark::State& state) {
  std::optional<Solution> found;
  for (std::uint64_t seed = 0; state.KeepRunning(); ++seed) {
    found = random_solution(static_cast<int>(state.range(0)), seed);
  }
  require_solution(state, found);
}

// Squares are blocked at random, except those of one hidden solution.
void by_completion(benchmark::State& state) {
  const auto n = static_cast<int>(state.range(0));
  const Solution hidden = random_solution(n, 1).value();
  SeededRandom random(1);
  Board board(n);
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      if (random.below(100) < state.range(1) && column != hidden[row]) board.block({row, column});
    }
  }
  std::optional<Solution> found;
  while (state.KeepRunning()) found = find_solution(board);
  require_solution(state, found);
}

// Every second queen of a random solution is fixed.
void from_half_a_solution(benchmark::State& state) {
  const auto n = static_cast<int>(state.range(0));
  const Solution hidden = random_solution(n, 1).value();
  Board board(n);
  for (int row = 0; row < n; row += 2) board.place({row, hidden[row]});
  std::optional<Solution> found;
  while (state.KeepRunning()) found = find_solution(board);
  require_solution(state, found);
}

void by_uniform_draw(benchmark::State& state) {
  const Board board(static_cast<int>(state.range(0)));
  std::optional<Solution> found;
  for (std::uint64_t seed = 0; state.KeepRunning(); ++seed) {
    found = uniform_solution(board, seed, {.threads = 1});
  }
  require_solution(state, found);
}

void read_and_check(benchmark::State& state) {
  std::string text;
  append_solution(TextFormat::columns, find_solution(static_cast<int>(state.range(0))).value(),
                  text);
  while (state.KeepRunning()) {
    read_boards(bytes_in(text), [&](const ParsedBoard& board) {
      if (board.fault()) state.SkipWithError("misread");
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

}  // namespace
}  // namespace nqueens::suites
