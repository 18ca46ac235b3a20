// How far a count has come, and what it has to say on the way.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/notice.hpp"
#include "core/stopwatch.hpp"

namespace nqueens {

struct CountProgress {
  std::string_view stage = "counting";  // or "symmetric", "verifying", "estimating"
  std::uint64_t tasks_done = 0;
  std::uint64_t tasks = 0;
  double fraction = 0;                      // of the stage's work, by the tasks' costs
  double seconds = 0;                       // since the stage began in this run
  std::optional<double> seconds_left = {};  // once a task has set the pace
  double cost_left = 0;                     // in the plan's rough seconds on one core
};

using ProgressSink = std::function<void(const CountProgress&)>;

struct Workload {
  std::uint64_t tasks = 0;
  double cost = 0;

  void add(double task_cost) {
    ++tasks;
    cost += task_cost;
  }
};

// Tasks differ a thousandfold and the heaviest come first, so progress is measured in cost. Only
// this run's work sets the pace: an earlier run may have had another machine.
class ProgressMeter {
 public:
  ProgressMeter(Workload all, Workload done_before)
      : all_(all), cost_before_(done_before.cost), done_(done_before) {}

  void finish_task(double cost) { done_.add(cost); }

  [[nodiscard]] bool is_finished() const { return done_.tasks == all_.tasks; }
  [[nodiscard]] CountProgress at(double seconds) const;

 private:
  Workload all_;
  double cost_before_;
  Workload done_;
};

// A meter with a clock, that tells the sink as it starts, as it ends and now and then between.
class ProgressReporter {
 public:
  ProgressReporter(std::string_view stage, ProgressMeter meter, const ProgressSink& sink);

  void finish_task(double cost);

 private:
  void report();

  std::string_view stage_;
  ProgressMeter meter_;
  const ProgressSink& sink_;
  Stopwatch clock_;
  double next_report_ = 0;
};

}  // namespace nqueens
