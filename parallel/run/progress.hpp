// Telling the caller how far a call has come.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/stopwatch.hpp"
#include "nqueens/options.hpp"

namespace nqueens {

// The furthest that a step may move the fraction while more steps may follow, since 1 means the
// end.
inline constexpr double nearly_done = 0.999;

// The number and cost of some tasks. Tasks differ a thousandfold and the heaviest come first, so
// progress is measured by their cost and not by their number.
struct Workload {
  std::uint64_t tasks = 0;
  double cost = 0;

  void add(double task_cost) {
    ++tasks;
    cost += task_cost;
  }
};

// Says how much of the time spent so far would be needed again, for the same work, as the machine
// is running now. After a pause of 30 s in a run of 40 s, that is a quarter.
//
// A task's slowdown is its wall time divided by its CPU time. Tasks are gathered into periods of a
// few seconds, and the present slowdown is the median of the last five. So a pause is ignored
// at once, while a lasting change, such as another program that takes half the CPU, is believed
// soon.
class Pace {
 public:
  explicit Pace(int threads = 1) : threads_(threads) {}

  // A task ended `now`, in seconds from the start.
  void add(double now, TimeSpent time);

  [[nodiscard]] double share_needed_again() const;

 private:
  int threads_;
  TimeSpent all_;
  TimeSpent period_;
  int tasks_in_period_ = 0;
  double period_start_ = 0;
  std::vector<double> slowdowns_;  // of the latest periods
};

// A call's one fraction, from 0 to 1. Each stage, and each count within a stage, moves it across a
// range of its own. The sink hears when a stage starts, when the call ends, and at most ten times a
// second in between.
class Reporter {
 public:
  // The sink may be empty, and must outlive the reporter.
  Reporter(const ProgressSink& sink, int n) : sink_(sink), now_{.n = n} {}

  // Without a sink, callers need not time their tasks or add up costs.
  [[nodiscard]] bool is_watched() const { return static_cast<bool>(sink_); }
  [[nodiscard]] double fraction() const { return now_.fraction; }

  // Starts a range that runs from the end of the previous one to `until`. If the work consists of
  // tasks, `all` has them all, and `done` those that an earlier run did. The time left is judged
  // without the latter.
  void begin(Stage stage, double until = 1, Workload all = {}, Workload done = {}, int threads = 1);

  // Two ways to move within the range: by one of its tasks, or to a part of it from 0 to 1.
  void finish_task(double cost, TimeSpent time);
  void reach(double part, TimeSpent time = {});

  // Moves past a task that another run has done. That tells nothing about the pace.
  void skip_task(double cost);

  void finish();

 private:
  void move_to(double fraction);
  [[nodiscard]] std::optional<double> seconds_left() const;

  const ProgressSink& sink_;
  Stopwatch clock_;
  Progress now_;
  bool has_begun_ = false;
  bool has_ended_ = false;
  double next_report_ = 0;

  double from_ = 0;
  double until_ = 0;
  Workload all_;
  Workload done_;

  // The time left is judged from the present stage alone.
  double stage_start_ = 0;
  double fraction_at_stage_start_ = 0;
  Pace pace_;
};

}  // namespace nqueens
