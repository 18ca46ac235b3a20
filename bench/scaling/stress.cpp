#include "bench/scaling/stress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "bench/scaling/measure.hpp"

namespace nqueens::scaling {
namespace {

constexpr double shortest_interval = 0.25;
constexpr double most_intervals = 30;

struct KnownTask {
  Count value;
  double credit;  // the workload's solutions, shared out by time: some tasks find few, slowly
};

std::vector<KnownTask> learn_tasks(const Workload& workload, int threads,
                                   const RunControl& control) {
  std::vector<KnownTask> tasks(workload.tasks);
  double seconds = 0;
  timed_count(workload, threads, control, [&](const TaskResult& result) {
    tasks[result.task] = {result.value, result.seconds};
    seconds += result.seconds;
  });
  for (KnownTask& task : tasks) task.credit *= static_cast<double>(workload.solutions) / seconds;
  return tasks;
}

class Timeline {
 public:
  Timeline(double seconds, const std::function<void(const Interval&)>& report)
      : count_(static_cast<int>(std::clamp(seconds / shortest_interval, 1.0, most_intervals))),
        length_(seconds / count_),
        report_(report) {}

  [[nodiscard]] bool is_over() const { return closed_ == count_; }

  void add(double now, double solutions) {
    while (!is_over() && now >= (closed_ + 1) * length_) close_interval();
    solutions_ += solutions;
    ++tasks_;
  }

 private:
  void close_interval() {
    const double rate = solutions_ / length_;
    if (first_rate_ == 0) first_rate_ = rate;
    report_({++closed_ * length_, rate, rate > 0 ? rate / first_rate_ : 0, tasks_});
    solutions_ = 0;
    tasks_ = 0;
  }

  int count_;
  double length_;
  const std::function<void(const Interval&)>& report_;
  int closed_ = 0;
  double first_rate_ = 0;
  double solutions_ = 0;
  std::uint64_t tasks_ = 0;
};

}  // namespace

int run_stress(const Workload& workload, int threads, double seconds, const RunControl& control,
               const std::function<void(const Interval&)>& report) {
  const std::vector<KnownTask> known = learn_tasks(workload, threads, control);
  Team team(workload, threads, control);
  Timeline timeline(seconds, report);
  std::uint64_t issued = 0;
  const auto next = [&]() -> std::optional<TaskId> {
    if (timeline.is_over()) return std::nullopt;
    return static_cast<TaskId>(issued++ % known.size());
  };
  const auto check = [&](const TaskResult& result) {
    const KnownTask& task = known[result.task];
    const double now = team.elapsed_seconds();
    timeline.add(now, task.credit);
    if (result.value == task.value) return;
    throw VerificationError(fmt::format(
        "wrong answer after {:.1f} s: task {} of {} gave {} on thread {}, and its value is {}", now,
        result.task, workload.name(), to_string(result.value), result.thread,
        to_string(task.value)));
  };
  return team.run(next, check).threads_ran;
}

}  // namespace nqueens::scaling
