// Whole counts, from planning to the total, and how evenly their tasks spread over many threads.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "bench/scaling/team.hpp"
#include "bench/suites/checks.hpp"
#include "core/engines.hpp"
#include "nqueens/long_counts.hpp"
#include "nqueens/nqueens.hpp"
#include "parallel/run/machine.hpp"

namespace nqueens::suites {
namespace {

// What `count` runs on this board, which may be a later version than the default of `bench`.
scaling::WorkloadName current_workload(Engine engine, int n) {
  return {engine, n, make_plan(Problem::plain(n), engine)->version()};
}

void whole_count(benchmark::State& state, Engine engine, Simd simd, int size, int threads) {
  state.SetLabel(current_workload(engine, size).name());
  time_count(state, size, [&](int n) {
    const CountOutcome outcome = run_count(
        Board(n), {}, {.threads = threads, .engine = engine, .simd = std::string(simd.name)});
    state.counters["threads_used"] = outcome.threads;
    return outcome.total.value();
  });
}

void add_engine(Engine engine, int largest_size) {
  const auto add = [&](const std::string& name, Simd simd, int n, int threads) {
    benchmark::RegisterBenchmark(name.c_str(), whole_count, engine, simd, n, threads)
        ->Apply(whole_process);
  };
  for (int n = 12; n <= largest_size; ++n) {
    for (const int threads : {1, 2}) {
      add(fmt::format("count/{}/{}/threads:{}", to_string(engine), n, threads), Simd::best(), n,
          threads);
    }
  }
  for (const Simd simd : Simd::available()) {
    add(fmt::format("simd/{}/16/{}", to_string(engine), simd.name), simd, 16, 1);
  }
}

[[maybe_unused]] const bool registered = [] {
  add_engine(Engine::dfs, 17);
  add_engine(Engine::join, 20);
  return true;
}();

// What a small call costs a program that embeds the library, with the default options.
void public_count(benchmark::State& state) {
  time_count(state, static_cast<int>(state.range(0)), [](int n) { return nqueens::count(n); });
}

BENCHMARK(public_count)
    ->Name("library/count")
    ->Arg(8)
    ->Apply(whole_process)
    ->Unit(benchmark::kMicrosecond);

// Times every task here, then hands those times out to simulated threads. It takes CPU times,
// because one wait for another program would make a short task look like the longest.
void simulate(benchmark::State& state, Engine engine, int n) {
  const int here = available_threads();
  const auto workload = scaling::make_workload(current_workload(engine, n), Simd::best(), here);
  std::vector<double> seconds(workload.tasks);
  for ([[maybe_unused]] const auto iteration : state) {
    scaling::timed_count(workload, here, {}, [&](const TaskResult& result, double /*now*/) {
      seconds[result.task] = result.time.cpu_seconds;
    });
  }
  for (const int threads : {64, 256}) {
    state.counters["balance_" + std::to_string(threads)] =
        scaling::simulated_balance(seconds, threads);
  }
  state.counters["tasks"] = static_cast<double>(seconds.size());
  state.counters["longest_task_s"] = std::ranges::max(seconds);
  state.counters["all_tasks_s"] = std::accumulate(seconds.begin(), seconds.end(), 0.0);
  state.SetLabel(workload.name() + ", simulated");
}

}  // namespace

void register_balance(std::string_view filter) {
  for (const auto& [engine, usual_n] : {std::pair{Engine::dfs, 19}, {Engine::join, 21}}) {
    for (int n = 10; n <= scaling::max_workload_size(); ++n) {
      const std::string name = fmt::format("balance/{}/{}", to_string(engine), n);
      if (n != usual_n && filter.find(name) == std::string_view::npos) continue;
      benchmark::RegisterBenchmark(name.c_str(), simulate, engine, n)
          ->Iterations(1)
          ->Apply(whole_process);
    }
  }
}

}  // namespace nqueens::suites
