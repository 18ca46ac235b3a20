#include "bench/scaling/measure.hpp"

#include <algorithm>
#include <numeric>

namespace nqueens::scaling {
namespace {

std::size_t median_round(const Series& series) {
  std::vector<std::size_t> rounds(series.samples.size());
  std::iota(rounds.begin(), rounds.end(), 0);
  std::ranges::sort(rounds, {}, [&](std::size_t round) { return series.samples[round].seconds; });
  return rounds[rounds.size() / 2];
}

}  // namespace

Timeline make_timeline(std::span<const TimedTask> tasks, int threads) {
  double length = 0;
  for (const TimedTask& task : tasks) length = std::max(length, task.end);
  const double shortest_block = length / std::clamp(4096 / threads, 8, 64);
  const double widest_gap = shortest_block / 4;  // a longer wait must show, so it ends a block

  Timeline timeline(threads);
  for (const TimedTask& task : tasks) {
    std::vector<Block>& blocks = timeline.at(task.thread);
    if (blocks.empty() || blocks.back().end - blocks.back().start >= shortest_block ||
        task.start - blocks.back().end > widest_gap) {
      blocks.push_back({task.start, task.start, 0, 0});
    }
    Block& block = blocks.back();
    const double usual_seconds = block.speed * (block.end - block.start) + task.usual_seconds;
    block.end = std::max(task.end, block.end + 1e-9);
    block.speed = usual_seconds / (block.end - block.start);
    ++block.tasks;
  }
  return timeline;
}

Scaling measure_scaling(const Workload& workload, const Schedule& schedule,
                        const RunControl& control, const ReportProgress& progress,
                        const Forecast& forecast) {
  // The expected lengths of runs, in units of one run on one thread.
  const std::vector<int>& counts = schedule.thread_counts;
  const auto length = [&](int threads) { return 1 / schedule.capacity.speedup(threads); };
  const double warm_up = length(counts.back());
  double all_rounds = 0;
  for (const int threads : counts) all_rounds += schedule.rounds.most * length(threads);

  const std::unique_ptr<Plan> costs = workload.new_plan();
  std::vector<TimedTask> tasks(workload.tasks);  // for the timeline, by the task's number
  double done = 0;
  const auto run = [&](int threads) {
    const double scale = length(threads) / (warm_up + all_rounds) / costs->total_cost();
    return timed_count(workload, threads, control, [&](const TaskResult& result, double now) {
      TimedTask& task = tasks[result.task];
      if (threads == counts.front()) task.usual_seconds = result.time.cpu_seconds;
      if (threads == counts.back()) {
        task = {result.thread, std::max(now - result.time.seconds, 0.0), now, task.usual_seconds};
      }
      done += scale * costs->cost(result.task);
      progress(std::min(done, 1.0));
    });
  };

  std::vector<Series> all;
  all.reserve(counts.size());
  for (const int threads : counts) all.push_back({threads, {}});
  std::vector<Timeline> timelines;
  const bool complete = run_rounds(schedule.rounds, [&](int round) {
    if (round == 0) {
      const double seconds = run(counts.back()).seconds * all_rounds / warm_up;
      if (forecast) forecast(std::min(seconds, schedule.rounds.seconds));
    }
    // The samples are kept only once the whole round has finished.
    std::vector<Sample> samples(counts.size());
    for (const std::size_t i : round_order(counts.size(), round)) samples[i] = run(counts[i]);
    for (std::size_t i = 0; i < counts.size(); ++i) all[i].samples.push_back(samples[i]);
    timelines.push_back(make_timeline(tasks, counts.back()));
  });
  if (timelines.empty()) return {.series = {}, .timeline = {}, .complete = false};
  return {all, timelines[median_round(all.back())], complete};
}

}  // namespace nqueens::scaling
