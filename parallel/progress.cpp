#include "parallel/progress.hpp"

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
    if (cost_now > 0) progress.seconds_left = seconds * cost_left / cost_now;
  }
  return progress;
}

}  // namespace nqueens
