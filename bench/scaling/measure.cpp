#include "bench/scaling/measure.hpp"

#include <algorithm>
#include <numeric>

namespace nqueens::scaling {
namespace {

// A run, with when and where each task ran. Both lists are in the order in which tasks finished.
struct LoggedRun {
  Sample sample;
  std::vector<TaskResult> results;
  std::vector<double> ends;  // in seconds from some moment before the run
};

Timeline timeline_of(const LoggedRun& run, int threads, const LoggedRun& on_fewest_threads) {
  std::vector<double> usual_seconds(run.results.size());
  for (const TaskResult& result : on_fewest_threads.results) {
    usual_seconds.at(result.task) = result.time.cpu_seconds;
  }
  const double origin = run.ends.back() - run.sample.seconds;
  std::vector<TimedTask> tasks;
  tasks.reserve(run.results.size());
  for (const TaskResult& result : run.results) {
    const double end = std::max(run.ends[tasks.size()] - origin, 0.0);
    tasks.push_back(
        {result.thread, std::max(end - result.time.seconds, 0.0), end, usual_seconds[result.task]});
  }
  return make_timeline(tasks, threads);
}

std::size_t median_round(const Series& series) {
  std::vector<std::size_t> rounds(series.samples.size());
  std::iota(rounds.begin(), rounds.end(), 0);
  std::ranges::sort(rounds, {}, [&](std::size_t round) { return series.samples[round].seconds; });
  return rounds[rounds.size() / 2];
}

}  // namespace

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

Scaling measure_scaling(const Workload& workload, const Schedule& schedule,
                        const RunControl& control, const ReportProgress& progress,
                        const Forecast& forecast) {
  const std::vector<int>& counts = schedule.thread_counts;
  const auto length = [&](int threads) { return 1 / schedule.capacity.speedup(threads); };
  const double warming = length(counts.back());
  double whole = warming;
  std::vector<Series> all;
  for (const int threads : counts) {
    whole += schedule.rounds.most * length(threads);
    all.push_back({threads, {}});
  }

  const std::unique_ptr<Plan> costs = workload.new_plan();
  double done = 0;
  const auto run = [&](int threads) {
    const double scale = length(threads) / whole / costs->total_cost();
    const Stopwatch clock;
    LoggedRun log;
    log.results.reserve(workload.tasks);
    log.ends.reserve(workload.tasks);
    log.sample = timed_count(workload, threads, control, [&](const TaskResult& result) {
      log.ends.push_back(clock.seconds());
      log.results.push_back(result);
      done += scale * costs->cost(result.task);
      progress(std::min(done, 1.0));
    });
    return log;
  };

  std::vector<Timeline> timelines;
  const bool complete = run_rounds(schedule.rounds, [&](int round) {
    if (round == 0) {
      const double seconds = run(counts.back()).sample.seconds * (whole - warming) / warming;
      if (forecast) forecast(std::min(seconds, schedule.rounds.seconds));
    }
    std::vector<LoggedRun> runs(counts.size());
    for (const std::size_t i : round_order(counts.size(), round)) {
      LoggedRun log = run(counts[i]);
      const bool is_for_timeline = i == 0 || i + 1 == counts.size();
      runs[i] = is_for_timeline ? std::move(log) : LoggedRun{log.sample, {}, {}};
    }
    for (std::size_t i = 0; i < counts.size(); ++i) all[i].samples.push_back(runs[i].sample);
    timelines.push_back(timeline_of(runs.back(), counts.back(), runs.front()));
  });
  if (timelines.empty()) return {.series = {}, .timeline = {}, .complete = false};
  return {all, timelines[median_round(all.back())], complete};
}

}  // namespace nqueens::scaling
