// Threads start one by one, and a short job can end before the last has started. Timing
// run_tasks() from outside would count that as lost scaling. A Team holds each thread at a starting
// line, with its first task in hand, and starts the clock when all are there.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <stop_token>

#include "bench/scaling/topology.hpp"
#include "bench/scaling/workload.hpp"
#include "parallel/run/runner.hpp"

namespace nqueens::scaling {

struct RunControl {
  const Pinner* pinner = nullptr;
  std::stop_token stop = {};
};

struct Sample {
  double seconds = 0;       // from the start to the last result
  double busy_seconds = 0;  // that the threads spent in tasks and in setting up for them, summed
  double cpu_seconds = 0;   // for which the system ran those threads, summed
  int threads_ran = 0;      // that finished a task

  // Of the busy time, for which the threads had a CPU.
  [[nodiscard]] double cpu_share() const {
    return cpu_seconds < busy_seconds ? cpu_seconds / busy_seconds : 1;
  }
};

// One run of a workload's tasks.
class Team {
 public:
  Team(const Workload& workload, int threads, RunControl control);

  [[nodiscard]] const Plan& plan() const { return *plan_; }

  // Call once. Throws Cancelled on a stop request, and passes on what the callbacks throw.
  Sample run(const TaskSource& source, const ResultSink& sink);

  // Zero until the start.
  [[nodiscard]] double elapsed_seconds() const;

 private:
  using Clock = std::chrono::steady_clock;

  std::unique_ptr<Worker> make_worker();

  // Returns the order in which the calling thread arrived.
  int arrive();
  void wait_for_start();
  void add_time(TimeSpent time);

  std::unique_ptr<Plan> plan_;
  Resources resources_;
  int threads_;  // that the system let start
  RunControl control_;

  mutable std::mutex mutex_;
  std::condition_variable_any started_;
  int arrived_ = 0;
  int ready_ = 0;
  std::optional<Clock::time_point> start_;
  Sample sample_;
};

}  // namespace nqueens::scaling
