#include "parallel/answers/answer_progress.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/engines.hpp"
#include "parallel/run/threads.hpp"

namespace nqueens {

void validate_answer_options(const Options& options) {
  validate_threads(options.threads);
  engine_name(options.engine);  // refuses a value that names no engine
  if (options.checkpoint.empty()) return;
  throw std::invalid_argument(
      "a checkpoint can only hold the count of all solutions or classes, for n up to " +
      std::to_string(max_count_size));
}

AnswerProgress::AnswerProgress(const Options& options, Pace pace) : options_(options), pace_(pace) {
  report(0);
}

void AnswerProgress::cover(double from, double to) {
  from_ = from;
  to_ = to;
}

void AnswerProgress::reach(double fraction) {
  if (!options_.progress || clock_.seconds() < next_report_) return;
  report(std::clamp(from_ + fraction * (to_ - from_), reported_, 1.0));
}

void AnswerProgress::finish() { report(1); }

void AnswerProgress::report(double fraction) {
  if (!options_.progress) return;
  constexpr double interval = 0.1;
  Progress now{.fraction = fraction, .seconds = clock_.seconds()};
  if (pace_ == Pace::steady && fraction > 0) now.seconds_left = now.seconds * (1 / fraction - 1);
  reported_ = fraction;
  next_report_ = now.seconds + interval;
  options_.progress(now);
}

Count run_with_progress(const Plan& plan, const Resources& resources, const std::stop_token& stop,
                        AnswerProgress& progress) {
  Count total;
  double cost_done = 0;
  const auto add = [&](const TaskResult& result) {
    total += result.value;
    cost_done += plan.cost(result.task);
    if (cost_done > 0) progress.reach(std::min(cost_done / plan.total_cost(), 1.0));
  };
  if (!run_tasks(plan, resources, tasks_in_order(plan), add, stop)) throw Cancelled();
  return total;
}

}  // namespace nqueens
