// Whole counts, from planning to the total.
#include <string>

#include "bench/scaling/workload.hpp"
#include "bench/suites/checks.hpp"
#include "core/engines.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens::suites {
namespace {

void whole_count(benchmark::State& state, Engine engine, Simd simd, int size, int threads) {
  state.SetLabel(scaling::name_text(scaling::current_workload(engine, size)));
  time_count(state, size, [&](int n) {
    const CountOutcome outcome = run_count(
        Board(n), {}, {.threads = threads, .engine = engine, .simd = std::string(simd.name)});
    state.counters["threads_used"] = outcome.threads;
    return outcome.total.value();
  });
}

void add(const std::string& name, Engine engine, Simd simd, int n, int threads) {
  benchmark::RegisterBenchmark(name.c_str(), whole_count, engine, simd, n, threads)
      ->Apply(whole_process);
}

void add_engine(Engine engine, std::initializer_list<int> sizes, int size_for_targets) {
  const auto prefix = [&](std::string_view suite, int n) {
    return std::string(suite) + "/" + to_string(engine) + "/" + std::to_string(n) + "/";
  };
  for (const int n : sizes) {
    for (const int threads : {1, 2}) {
      add(prefix("count", n) + "threads:" + std::to_string(threads), engine, Simd::best(), n,
          threads);
    }
  }
  for (const Simd simd : Simd::available()) {
    add(prefix("simd", size_for_targets) + std::string(simd.name), engine, simd, size_for_targets,
        1);
  }
}

[[maybe_unused]] const bool registered = [] {
  add_engine(Engine::dfs, {12, 13, 14, 15, 16, 17}, 16);
  add_engine(Engine::join, {12, 13, 14, 15, 16, 17, 18, 19, 20}, 16);
  return true;
}();

}  // namespace
}  // namespace nqueens::suites
