#include "parallel/counting.hpp"

#include <stdexcept>

#include "core/engines.hpp"
#include "core/symmetry.hpp"
#include "parallel/threads.hpp"

namespace nqueens {

CountOutcome run_count(const Problem& problem, const CountSettings& settings) {
  validate_threads(settings.threads);
  if (settings.unique && !problem.is_plain()) {
    throw std::invalid_argument("classes are counted on plain boards only");
  }
  if (!settings.checkpoint.empty() || settings.shard || settings.verify) {
    throw std::invalid_argument("this build has no checkpoints, shards or verification");
  }
  const Stopwatch clock;
  const auto plan = make_plan(problem, settings.engine);
  const Resources resources = allot(*plan, settings.threads, settings.memory, settings.simd);
  CountOutcome outcome;
  outcome.tasks = plan->task_count();
  outcome.engine = plan->engine();
  outcome.threads = resources.threads;
  outcome.simd = settings.simd;
  ProgressMeter meter({outcome.tasks, plan->total_cost()}, {});
  const auto report = [&] {
    if (settings.progress) settings.progress(meter.at(clock.seconds()));
  };
  const auto add = [&](const TaskResult& result) {
    outcome.sum += result.value;
    ++outcome.tasks_done;
    meter.finish_task(plan->cost(result.task));
    report();
  };
  report();
  outcome.stopped = !run_tasks(*plan, resources, tasks_in_order(*plan), add, settings.stop);
  const auto fixed_by = [&](Turn turn) {
    const auto symmetric = make_symmetric_plan(problem.n, turn);
    return run_plan(*symmetric, allot(*symmetric, settings.threads, 0, settings.simd),
                    settings.stop);
  };
  try {
    if (settings.unique && !outcome.stopped) {
      outcome.sum =
          count_classes(problem.n, outcome.sum, fixed_by(Turn::half), fixed_by(Turn::quarter));
    }
  } catch (const Cancelled&) {
    outcome.stopped = true;
  }
  outcome.complete = !outcome.stopped && meter.is_finished();
  outcome.seconds = clock.seconds();
  return outcome;
}

}  // namespace nqueens
