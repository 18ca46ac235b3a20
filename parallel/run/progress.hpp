// How far a count has come.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "core/notice.hpp"
#include "core/stopwatch.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens {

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
  ProgressMeter(Workload all, Workload done_before, int threads = 1)
      : all_(all), cost_before_(done_before.cost), done_(done_before), threads_(threads) {}

  void finish_task(double cost) { done_.add(cost); }

  [[nodiscard]] bool is_finished() const { return done_.tasks == all_.tasks; }
  [[nodiscard]] CountProgress at(double seconds) const;

 private:
  Workload all_;
  double cost_before_;
  Workload done_;
  int threads_;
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
