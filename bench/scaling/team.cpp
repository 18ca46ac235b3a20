#include "bench/scaling/team.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <numeric>
#include <vector>

#include "text/units.hpp"

namespace nqueens::scaling {
namespace {

class StartingLine {
 public:
  // Returns when `expected` threads are waiting. TBB does not promise any number of threads, so
  // the run also starts if no further thread has come for two seconds.
  void wait(int expected, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    ++waiting_;
    for (int seen = 0; !clock_ && waiting_ < expected && waiting_ > seen;) {
      seen = waiting_;
      started_.wait_for(lock, stop, std::chrono::seconds(2), [&] { return clock_.has_value(); });
    }
    if (clock_) return;
    clock_ = Stopwatch();
    started_.notify_all();
  }

  double seconds_since_start() {
    const std::scoped_lock lock(mutex_);
    return clock_ ? clock_->seconds() : 0;
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any started_;
  int waiting_ = 0;
  std::optional<Stopwatch> clock_;
};

// The caller's thread outlives a run, so it must not stay pinned.
struct ReleaseAtEnd {
  const Pinner* pinner;

  ~ReleaseAtEnd() {
    if (pinner != nullptr) pinner->release();
  }
};

}  // namespace

Sample run_team(const Workload& workload, int threads, const RunControl& control,
                const TimedSource& next, const TimedSink& take) {
  const std::unique_ptr<Plan> plan = workload.new_plan();
  StartingLine line;
  int started = threads;
  std::atomic<int> arrivals = 0;
  std::vector<TimeSpent> in_setup(threads);
  Resources resources{.threads = threads, .worker = workload.worker};
  resources.on_fewer_threads = [&](int fewer) { started = fewer; };
  // Each thread calls this when it gets its first task, so threads without a task never come.
  resources.make_worker = [&] {
    const int position = arrivals++;
    if (control.pinner != nullptr) control.pinner->pin(position);
    line.wait(static_cast<int>(std::min<TaskId>(started, workload.tasks)), control.stop);
    const ThreadStopwatch clock;
    std::unique_ptr<Worker> worker = plan->make_worker(workload.worker);
    in_setup.at(position) = clock.time();
    return worker;
  };

  double last_result = 0;
  TimeSpent busy;
  std::vector<int> has_run(threads);
  const auto source = [&] { return next(line.seconds_since_start()); };
  const auto sink = [&](const TaskResult& result) {
    last_result = line.seconds_since_start();
    busy += result.time;
    has_run[result.thread] = 1;
    take(result, last_result);
  };
  const ReleaseAtEnd release{control.pinner};
  if (!run_tasks(*plan, resources, source, sink, control.stop)) throw Cancelled();
  for (const TimeSpent& time : in_setup) busy += time;
  return {last_result, busy.seconds, busy.cpu_seconds,
          std::accumulate(has_run.begin(), has_run.end(), 0)};
}

Sample timed_count(const Workload& workload, int threads, const RunControl& control,
                   const TimedSink& observe) {
  TaskId issued = 0;
  const auto next = [&](double /*now*/) {
    return issued < workload.tasks ? std::optional(issued++) : std::nullopt;
  };
  Count total;
  const auto add = [&](const TaskResult& result, double now) {
    total += result.value;
    if (observe) observe(result, now);
  };
  const Sample sample = run_team(workload, threads, control, next, add);
  if (total == workload.solutions) return sample;
  throw VerificationError(fmt::format(
      "wrong answer on {}: counted {} solutions for n = {}, and there are {}",
      counted(threads, "thread"), to_string(total), workload.n, to_string(workload.solutions)));
}

}  // namespace nqueens::scaling
