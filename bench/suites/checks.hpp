// A benchmark of a wrong answer is worth nothing, so each one checks its own.
#pragma once

#include <benchmark/benchmark.h>

#include <string_view>

#include "core/published.hpp"

namespace nqueens::suites {

// Marks the benchmark as failed, and makes the program exit with 1.
void fail(benchmark::State& state, const char* reason);

// Adds balance/dfs/19, balance/join/21, and any other size that the filter spells out. Adding every
// size would turn a loose filter into days of work.
void register_balance(std::string_view filter);

// Times `count`, which must give the published total for n.
template <class Counter>
void time_count(benchmark::State& state, int n, Counter count) {
  const Count expected = published_total(n).value().value;
  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(n);
    if (Count(count(n)) != expected) return fail(state, "wrong count");
  }
  state.counters["solutions"] = {static_cast<double>(expected),
                                 benchmark::Counter::kIsIterationInvariantRate};
}

// The clock on the wall, and the CPU time of every thread.
inline void whole_process(benchmark::internal::Benchmark* benchmark) {
  benchmark->UseRealTime()->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);
}

}  // namespace nqueens::suites
