#include "bench/scaling/stress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "bench/scaling/measure.hpp"

namespace nqueens::scaling {
namespace {

constexpr double shortest_interval = 0.25;
constexpr double longest_interval = 60;
constexpr double usual_intervals = 30;

std::int64_t count_intervals(double seconds) {
  const double usual = std::clamp(std::floor(seconds / shortest_interval), 1.0, usual_intervals);
  return std::llround(std::clamp(std::ceil(seconds / longest_interval), usual, 1e15));
}

// The runner hands in a result on the thread that computed it, so that thread's clock can be read.
class TaskCpuClock {
 public:
  explicit TaskCpuClock(int threads) : readings_(threads) {}

  // A thread's first task has no earlier reading, and is taken to have had its CPU.
  double seconds_of(const TaskResult& result) {
    const double now = thread_cpu_seconds();
    const std::optional<double> before = std::exchange(readings_[result.thread], now);
    return before ? now - *before : result.time.seconds;
  }

 private:
  std::vector<std::optional<double>> readings_;
};

struct KnownTask {
  Count value;
  double credit;  // the workload's solutions, shared out by CPU time: some tasks find few, slowly
};

std::vector<KnownTask> learn_tasks(const Workload& workload, int threads,
                                   const RunControl& control) {
  std::vector<KnownTask> tasks(workload.tasks);
  TaskCpuClock clock(threads);
  double seconds = 0;
  timed_count(workload, threads, control, [&](const TaskResult& result) {
    tasks[result.task] = {result.value, clock.seconds_of(result)};
    seconds += tasks[result.task].credit;
  });
  for (KnownTask& task : tasks) task.credit *= static_cast<double>(workload.solutions) / seconds;
  return tasks;
}

}  // namespace

Timeline::Timeline(double seconds, IntervalSink report)
    : count_(count_intervals(seconds)),
      length_(seconds / static_cast<double>(count_)),
      report_(std::move(report)) {}

void Timeline::add(double now, const FinishedTask& task) {
  while (!is_over() && now >= static_cast<double>(closed_ + 1) * length_) close_interval();
  sum_.solutions += task.solutions;
  sum_.seconds += task.seconds;
  sum_.cpu_seconds += task.cpu_seconds;
  ++tasks_;
}

void Timeline::close_interval() {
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
  Team team(workload, threads, control);
  Timeline timeline(seconds, [&](Interval interval) {
    interval.sensors = read_sensors(cpus);
    report(interval);
  });
  TaskCpuClock clock(threads);
  std::uint64_t issued = 0;
  const auto next = [&]() -> std::optional<TaskId> {
    if (timeline.is_over()) return std::nullopt;
    return static_cast<TaskId>(issued++ % known.size());
  };
  const auto check = [&](const TaskResult& result) {
    const KnownTask& task = known[result.task];
    const double now = team.elapsed_seconds();
    timeline.add(now, {task.credit, result.time.seconds, clock.seconds_of(result)});
    if (result.value == task.value) return;
    throw VerificationError(fmt::format(
        "wrong answer after {:.1f} s: task {} of {} gave {} on thread {}, and its value is {}", now,
        result.task, workload.name(), to_string(result.value), result.thread,
        to_string(task.value)));
  };
  return team.run(next, check).threads_ran;
}

}  // namespace nqueens::scaling
