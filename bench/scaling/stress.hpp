// Keeping every thread on checked work, to show throttling and faults.
//
// Repeating whole counts would idle threads at the end of each one. Instead one count, checked
// against the published total, gives each task's value and share of the work. The tasks then go
// round and round without a break, and each result is compared as it arrives.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "bench/scaling/context.hpp"
#include "bench/scaling/team.hpp"

namespace nqueens::scaling {

// Throughput falls for two reasons. Other programs lower `cpu_share`, and throttling lowers
// `speed`. Both are unknown for an interval in which no task finished.
struct Interval {
  double end_seconds = 0;
  double solutions_per_second = 0;
  double relative = 0;  // throughput over that of the first interval in which a task finished
  std::uint64_t tasks = 0;
  std::optional<double> cpu_share = {};  // as in Sample
  std::optional<double> speed = {};      // work per CPU second, relative to that first interval
  Sensors sensors = {};
  bool is_last = false;

  [[nodiscard]] bool lost_cpu() const { return cpu_share.value_or(1) < 0.95; }
  [[nodiscard]] bool ran_slower() const { return speed.value_or(1) < 0.95; }

  // Why the interval fell short: "load", "throttling", "both", or "" if it did not.
  [[nodiscard]] std::string cause() const {
    if (lost_cpu()) return ran_slower() ? "both" : "load";
    return ran_slower() ? "throttling" : "";
  }
};

using IntervalSink = std::function<void(const Interval&)>;

struct FinishedTask {
  double solutions;  // its share of the board's solutions
  double seconds;
  double cpu_seconds;
};

// Cuts a test into 30 equal intervals: fewer if they would be under a quarter of a second, and more
// if over a minute, so that a crash loses no more than a minute of the record.
class IntervalClock {
 public:
  IntervalClock(double seconds, IntervalSink report);

  [[nodiscard]] bool is_over() const { return closed_ == count_; }

  // Reports the intervals that ended before `now`.
  void add(double now, const FinishedTask& task);

 private:
  void close_interval();

  std::int64_t count_;
  double length_;
  IntervalSink report_;
  std::int64_t closed_ = 0;
  double first_rate_ = 0;
  double first_speed_ = 0;
  FinishedTask sum_{};
  std::uint64_t tasks_ = 0;
};

// Reports each interval as it ends, and returns the number of threads that ran. Throws
// VerificationError at the first wrong answer, or Cancelled.
int run_stress(const Workload& workload, int threads, double seconds, const RunControl& control,
               const IntervalSink& report);

}  // namespace nqueens::scaling
