// A simulation: times every task here, then hands those times out to threads that do not exist.
#include "bench/suites/balance.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "bench/scaling/balance.hpp"
#include "bench/scaling/measure.hpp"
#include "bench/suites/checks.hpp"
#include "core/engines.hpp"
#include "parallel/run/machine.hpp"

namespace nqueens::suites {
namespace {

// In CPU time: one wait for another program would make a short task look like the longest.
std::vector<double> time_tasks(const scaling::WorkloadName& name) {
  const int threads = available_threads();
  const scaling::Workload workload = scaling::make_workload(name, Simd::best(), threads);
  std::vector<double> seconds(workload.tasks);
  scaling::timed_count(workload, threads, {}, [&](const TaskResult& result) {
    seconds[result.task] = result.time.cpu_seconds;
  });
  return seconds;
}

void simulate(benchmark::State& state, Engine engine, int n) {
  const scaling::WorkloadName name = scaling::current_workload(engine, n);
  std::vector<double> seconds;
  for ([[maybe_unused]] const auto iteration : state) {
    try {
      seconds = time_tasks(name);
    } catch (const std::exception& error) {
      return fail(state, error.what());
    }
  }
  for (const int threads : {64, 256}) {
    state.counters["balance_" + std::to_string(threads)] =
        scaling::simulated_balance(seconds, threads);
  }
  state.counters["tasks"] = static_cast<double>(seconds.size());
  state.counters["longest_task_s"] = std::ranges::max(seconds);
  state.counters["all_tasks_s"] = std::accumulate(seconds.begin(), seconds.end(), 0.0);
  state.SetLabel(scaling::name_text(name) + ", simulated");
}

}  // namespace

void register_balance(std::string_view filter) {
  for (const auto& [engine, usual_n] : {std::pair{Engine::dfs, 19}, {Engine::join, 21}}) {
    for (int n = 10; n <= scaling::max_workload_size(); ++n) {
      const std::string name = "balance/" + to_string(engine) + "/" + std::to_string(n);
      if (n != usual_n && filter.find(name) == std::string_view::npos) continue;
      benchmark::RegisterBenchmark(name.c_str(), simulate, engine, n)
          ->Iterations(1)
          ->Apply(whole_process);
    }
  }
}

}  // namespace nqueens::suites
