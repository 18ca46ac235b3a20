#include "bench/scaling/measure.hpp"

#include <algorithm>

namespace nqueens::scaling {

Sample timed_count(const Workload& workload, int threads, const RunControl& control,
                   const ResultSink& observe) {
  Team team(workload, threads, control);
  Count total;
  const Sample sample = team.run(tasks_in_order(team.plan()), [&](const TaskResult& result) {
    total += result.value;
    if (observe) observe(result);
  });
  workload.check(total, threads);
  return sample;
}

std::vector<Series> measure_scaling(const Workload& workload, const Schedule& schedule,
                                    const RunControl& control, const ReportProgress& progress,
                                    const Forecast& forecast) {
  const auto length = [&](int threads) { return 1 / schedule.capacity.speedup(threads); };
  const double warming = length(schedule.thread_counts.back());
  double whole = warming;
  std::vector<Series> all;
  for (const int threads : schedule.thread_counts) {
    whole += schedule.repeat * length(threads);
    all.push_back({threads, {}});
  }

  const std::unique_ptr<Plan> costs = workload.new_plan();
  double done = 0;
  const auto run = [&](int threads) {
    const double scale = length(threads) / whole / costs->total_cost();
    return timed_count(workload, threads, control, [&](const TaskResult& result) {
      done += scale * costs->cost(result.task);
      progress(std::min(done, 1.0));
    });
  };

  const double warming_seconds = run(schedule.thread_counts.back()).seconds;
  if (forecast) forecast(warming_seconds * (whole - warming) / warming);
  for (int round = 0; round < schedule.repeat; ++round) {
    for (const std::size_t i : round_order(all.size(), round)) {
      all[i].samples.push_back(run(all[i].threads));
    }
  }
  return all;
}

}  // namespace nqueens::scaling
