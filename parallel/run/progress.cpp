#include "parallel/run/progress.hpp"

#include <algorithm>

namespace nqueens {

CountProgress ProgressMeter::at(double seconds) const {
  CountProgress progress{.tasks_done = done_.tasks, .tasks = all_.tasks, .seconds = seconds};
  if (is_finished()) {
    progress.fraction = 1;
    progress.seconds_left = 0;
  } else if (all_.cost > 0) {
    progress.fraction = std::min(done_.cost / all_.cost, 1.0);
    const double cost_now = done_.cost - cost_before_;
    const double cost_left = std::max(all_.cost - done_.cost, 0.0);
    progress.rough_seconds_left = cost_left / threads_;
    if (cost_now > 0) progress.seconds_left = seconds * cost_left / cost_now;
  }
  return progress;
}

ProgressReporter::ProgressReporter(std::string_view stage, ProgressMeter meter,
                                   const ProgressSink& sink)
    : stage_(stage), meter_(meter), sink_(sink) {
  if (sink_) report();
}

void ProgressReporter::finish_task(double cost) {
  meter_.finish_task(cost);
  if (sink_ && (meter_.is_finished() || clock_.seconds() >= next_report_)) report();
}

void ProgressReporter::report() {
  constexpr double interval = 0.1;
  CountProgress progress = meter_.at(clock_.seconds());
  progress.stage = stage_;
  next_report_ = progress.seconds + interval;
  sink_(progress);
}

}  // namespace nqueens
