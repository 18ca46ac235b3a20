// One run of progress reports for an answer that is made of several counts, or of none.
#pragma once

#include "core/plan.hpp"
#include "nqueens/nqueens.hpp"
#include "parallel/run/runner.hpp"

namespace nqueens {

// Throws std::invalid_argument for bad options, and for a checkpoint, which only `count` can use.
void validate_answer_options(const Options& options);

// For one thread at a time. The options must outlive it.
class AnswerProgress {
 public:
  enum class Pace {
    steady,  // the fraction keeps step with the time, so the time left can be told
    unknown,
  };

  // Reports the start.
  AnswerProgress(const Options& options, Pace pace);

  // From now on, `reach` runs over this part of the whole.
  void cover(double from, double to);

  // Passed on up to ten times a second, and never as a step back.
  void reach(double fraction);

  void finish();

  [[nodiscard]] double reported() const { return reported_; }

 private:
  void report(double fraction);

  const Options& options_;
  Pace pace_;
  Stopwatch clock_;
  double from_ = 0;
  double to_ = 1;
  double reported_ = 0;
  double next_report_ = 0;
};

// As run_plan, with progress by the tasks' costs.
Count run_with_progress(const Plan& plan, const Resources& resources, const std::stop_token& stop,
                        AnswerProgress& progress);

}  // namespace nqueens
