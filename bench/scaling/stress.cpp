#include "bench/scaling/stress.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace nqueens::scaling {
namespace {

constexpr double shortest_interval = 0.25;
constexpr double longest_interval = 60;
constexpr double usual_intervals = 30;

std::int64_t count_intervals(double seconds) {
  const double usual = std::clamp(std::floor(seconds / shortest_interval), 1.0, usual_intervals);
  return std::llround(std::clamp(std::ceil(seconds / longest_interval), usual, 1e15));
}

// Some tasks work long and find few solutions. To make throughput steady, each task is credited
// with a share of the board's solutions that is in proportion to its CPU time.
struct KnownTask {
  Count value;
  double credit;
};

std::vector<KnownTask> learn_tasks(const Workload& workload, int threads,
                                   const RunControl& control) {
  std::vector<KnownTask> tasks(workload.tasks);
  double seconds = 0;
  timed_count(workload, threads, control, [&](const TaskResult& result, double /*now*/) {
    tasks[result.task] = {result.value, result.time.cpu_seconds};
    seconds += tasks[result.task].credit;
  });
  for (KnownTask& task : tasks) task.credit *= static_cast<double>(workload.solutions) / seconds;
  return tasks;
}

}  // namespace

IntervalClock::IntervalClock(double seconds, IntervalSink report)
    : count_(count_intervals(seconds)),
      length_(seconds / static_cast<double>(count_)),
      report_(std::move(report)) {}

void IntervalClock::add(double now, const FinishedTask& task) {
  while (!is_over() && now >= static_cast<double>(closed_ + 1) * length_) close_interval();
  sum_.solutions += task.solutions;
  sum_.seconds += task.seconds;
  sum_.cpu_seconds += task.cpu_seconds;
  ++tasks_;
}

void IntervalClock::close_interval() {
  const FinishedTask sum = std::exchange(sum_, {});
  Interval interval{.end_seconds = static_cast<double>(++closed_) * length_,
                    .solutions_per_second = sum.solutions / length_,
                    .tasks = std::exchange(tasks_, 0),
                    .is_last = is_over()};
  if (sum.solutions > 0 && sum.cpu_seconds > 0) {
    const double speed = sum.solutions / sum.cpu_seconds;
    if (first_rate_ == 0) {
      first_rate_ = interval.solutions_per_second;
      first_speed_ = speed;
    }
    interval.relative = interval.solutions_per_second / first_rate_;
    interval.cpu_share = std::min(sum.cpu_seconds / sum.seconds, 1.0);
    interval.speed = speed / first_speed_;
  }
  report_(interval);
}

int run_stress(const Workload& workload, int threads, double seconds, const RunControl& control,
               const IntervalSink& report) {
  const std::vector<KnownTask> known = learn_tasks(workload, threads, control);
  const Cpus cpus = process_cpus();  // before any thread is pinned
  IntervalClock intervals(seconds, [&](Interval interval) {
    interval.sensors = read_sensors(cpus);
    report(interval);
  });
  std::uint64_t issued = 0;
  const auto next = [&](double /*now*/) -> std::optional<TaskId> {
    if (intervals.is_over()) return std::nullopt;
    return static_cast<TaskId>(issued++ % known.size());
  };
  const auto check = [&](const TaskResult& result, double now) {
    const KnownTask& task = known[result.task];
    intervals.add(now, {task.credit, result.time.seconds, result.time.cpu_seconds});
    workload.check(result, task.value);
  };
  return run_team(workload, threads, control, next, check).threads_ran;
}

}  // namespace nqueens::scaling
