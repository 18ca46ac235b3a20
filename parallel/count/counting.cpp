#include "parallel/count/counting.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/engines.hpp"
#include "core/symmetry.hpp"
#include "parallel/checkpoint/checkpoint.hpp"
#include "parallel/checkpoint/missing.hpp"
#include "parallel/count/provenance.hpp"
#include "parallel/count/totals.hpp"
#include "parallel/count/verify.hpp"
#include "parallel/run/threads.hpp"

namespace nqueens {
namespace {

using checkpoint::Ledger;

constexpr double share_for_verifying = 0.1;

// Merged records may stand for years of work, and a long check of them is the job of an audit.
constexpr double most_seconds_verifying_a_merge = 60;

std::uint64_t microseconds(double seconds) { return std::llround(seconds * 1e6); }

Count classes_of(int n, Count total, const CountSettings& settings) {
  const auto fixed_by = [&](Turn turn, const ProgressSink& sink) {
    const auto plan = make_symmetric_plan(n, turn);
    ProgressReporter progress("symmetric", {{plan->task_count(), plan->total_cost()}, {}}, sink);
    Count sum;
    const auto add = [&](const TaskResult& result) {
      sum += result.value;
      progress.finish_task(plan->cost(result.task));
    };
    const Resources resources = allot(*plan, settings.threads, 0, settings.simd);
    if (!run_tasks(*plan, resources, tasks_in_order(*plan), add, settings.stop)) throw Cancelled();
    return sum;
  };
  // The quarter turn's search is too short to be worth reporting.
  return count_classes(n, total, fixed_by(Turn::half, settings.progress),
                       fixed_by(Turn::quarter, {}));
}

// Turns the sum of every task into the answer. Throws Cancelled, and leaves the outcome incomplete.
void conclude(const Problem& problem, const CountSettings& settings, CountOutcome& outcome) {
  const NoticeSink notice = settings.verify ? settings.notice : NoticeSink();
  check_total(problem, outcome.sum, notice);
  if (settings.unique) {
    const Stopwatch clock;
    outcome.sum = classes_of(problem.n, outcome.sum, settings);
    outcome.seconds += clock.seconds();
    check_classes(problem.n, outcome.sum, notice);
  }
  outcome.complete = true;
}

// One run of a count: the tasks of its shard that the checkpoint lacks.
class CountRun {
 public:
  CountRun(const CountSettings& settings, CountOutcome& outcome)
      : settings_(settings), shard_(settings.shard.value_or(Shard())), outcome_(outcome) {}

  // Throws Cancelled on a stop request, with the outcome brought up to date.
  void run(const Problem& problem) {
    prepare(problem);
    const bool finished = compute(take_stock());
    if (checkpoint_) checkpoint_->finish();
    // A finished checkpoint reports the time that it records, however often it is read again.
    outcome_.seconds =
        ledger_ && finished ? ledger_->seconds() : seconds_before_ + clock_.seconds();
    if (!finished) throw Cancelled();
    if (outcome_.tasks_done != outcome_.tasks) throw VerificationError("a task went unreported");
    try {
      if (ledger_ && settings_.verify) {
        verify_sample(*ledger_, share_for_verifying * outcome_.seconds, settings_);
      }
      if (!settings_.shard) conclude(problem, settings_, outcome_);
    } catch (const Cancelled&) {
      if (checkpoint_) checkpoint_->finish();
      throw;
    }
    if (checkpoint_) checkpoint_->finish();  // the checks may have taken hours
  }

 private:
  void prepare(const Problem& problem) {
    if (!settings_.checkpoint.empty()) checkpoint_.emplace(settings_.checkpoint, settings_.stop);
    plan_ = checkpoint_ ? checkpoint_->make_plan(problem, settings_.engine)
                        : make_plan(problem, settings_.engine, {.stop = settings_.stop});
    outcome_.engine = plan_->engine();
    if (checkpoint_ || settings_.verify) ledger_.emplace(*plan_);
    resources_ =
        allot(*plan_, settings_.threads, settings_.memory, settings_.simd, settings_.notice);
    resources_.on_fewer_threads = [this](int threads) { outcome_.threads = threads; };
    outcome_.threads = resources_.threads;
    if (!checkpoint_ || !ledger_) return;
    runs_.emplace(settings_.label, settings_.shard ? to_string(shard_) : "", settings_.simd);
    checkpoint_->start(*ledger_, settings_.notice);
    if (resources_.threads > 1 || settings_.distribute) checkpoint_->sync_in_background();
    seconds_before_ = ledger_->seconds();
  }

  // Marks the tasks to run, and puts the others of the shard into the outcome.
  ProgressMeter take_stock() {
    awaited_.resize(plan_->task_count());
    Workload all;
    Workload done;
    for (TaskId task = 0; task < awaited_.size(); ++task) {
      if (!is_in_shard(task, shard_)) continue;
      const double task_cost = cost(task);
      all.add(task_cost);
      if (ledger_ && ledger_->has(task)) {
        done.add(task_cost);
        outcome_.sum += ledger_->record(task).value;
        outcome_.tasks_confirmed += ledger_->is_confirmed(task) ? 1 : 0;
      } else {
        awaited_[task] = true;
      }
    }
    outcome_.tasks = all.tasks;
    outcome_.tasks_done = done.tasks;
    if (done.tasks > 0 && settings_.notice) {
      settings_.notice("resuming from " + checkpoint::quoted_name(settings_.checkpoint) + ": " +
                       std::to_string(done.tasks) + " of " + std::to_string(all.tasks) +
                       " tasks are done");
    }
    return {all, done, resources_.threads};
  }

  bool compute(const ProgressMeter& meter) {
    ProgressReporter progress("counting", meter, settings_.progress);
    TaskId next = 0;
    const auto source = [&]() -> std::optional<TaskId> {
      while (next < awaited_.size() && !awaited_[next]) ++next;
      if (next == awaited_.size()) return std::nullopt;
      return next++;
    };
    const auto sink = [&](const TaskResult& result) {
      accept(result);
      progress.finish_task(cost(result.task));
    };
    if (!settings_.distribute) return run_tasks(*plan_, resources_, source, sink, settings_.stop);
    return settings_.distribute(*plan_, resources_, source, sink, settings_.stop, outcome_.threads);
  }

  void accept(const TaskResult& result) {
    if (result.task >= awaited_.size() || !awaited_[result.task]) {
      throw VerificationError("task " + std::to_string(result.task) + " was reported unasked");
    }
    awaited_[result.task] = false;
    outcome_.sum += result.value;
    ++outcome_.tasks_done;
    if (!ledger_) return;
    const std::uint64_t now = microseconds(clock_.seconds());
    checkpoint::Record record{result.task, result.value, microseconds(result.seconds),
                              now - std::exchange(last_record_us_, now)};
    if (checkpoint_ && runs_) {
      const RunBook::Entry& run = runs_->run_on(result.machine);
      record.run = run.id;
      checkpoint_->append(record, run.provenance);
    }
    ledger_->add(record);
  }

  // Only progress needs the costs. A small count has no time for them, and a stop must not wait for
  // two million.
  [[nodiscard]] double cost(TaskId task) const {
    return settings_.progress && !settings_.stop.stop_requested() ? plan_->cost(task) : 0;
  }

  const CountSettings& settings_;
  Shard shard_;
  CountOutcome& outcome_;
  Stopwatch clock_;
  std::unique_ptr<Plan> plan_;
  Resources resources_;
  std::optional<Ledger> ledger_;
  std::optional<checkpoint::Checkpoint> checkpoint_;
  std::optional<RunBook> runs_;
  std::vector<bool> awaited_;
  double seconds_before_ = 0;
  std::uint64_t last_record_us_ = 0;
};

}  // namespace

void validate_count(const Problem& problem, const CountSettings& settings) {
  validate_threads(settings.threads);
  validate_label(settings.label);
  if (settings.unique && !problem.is_plain()) {
    throw std::invalid_argument(
        "unique solutions cannot be counted with fixed queens or blocked squares: such a board "
        "lacks the symmetry that makes a rotated or reflected solution another solution");
  }
  if (!settings.shard) return;
  if (settings.shard->index >= settings.shard->count) {
    throw std::invalid_argument("shards count from 0, so shard I/K needs I below K");
  }
  if (settings.shard->parts == 0 ||
      settings.shard->parts > settings.shard->count - settings.shard->index) {
    throw std::invalid_argument("shard A..B/K needs B from A to K - 1");
  }
  if (settings.unique) {
    throw std::invalid_argument("shards hold plain counts: 'merge --unique' gives the classes");
  }
}

CountOutcome run_count(const Problem& problem, const CountSettings& settings) {
  validate_count(problem, settings);
  CountOutcome outcome;
  outcome.engine = settings.engine;
  outcome.n = problem.n;
  outcome.simd = settings.simd.name;
  try {
    CountRun(settings, outcome).run(problem);
  } catch (const Cancelled&) {
    if (!settings.stop.stop_requested()) throw;  // a callback's own
    outcome.stopped = true;
  }
  return outcome;
}

CountOutcome outcome_of(const Ledger& ledger, const CountSettings& settings) {
  const Plan& plan = ledger.plan();
  validate_count(plan.problem(), settings);
  CountOutcome outcome{.sum = ledger.sum(),
                       .tasks_done = ledger.size(),
                       .tasks = plan.task_count(),
                       .tasks_confirmed = ledger.confirmed(),
                       .seconds = ledger.seconds(),
                       .n = plan.problem().n,
                       .engine = plan.engine(),
                       .threads = usable_threads(settings.threads),
                       .simd = std::string(settings.simd.name),
                       .missing = checkpoint::describe_missing(ledger)};
  if (!ledger.is_complete()) return outcome;
  try {
    const double budget = share_for_verifying * ledger.seconds();
    if (settings.verify) {
      verify_sample(ledger, std::min(budget, most_seconds_verifying_a_merge), settings);
    }
    conclude(plan.problem(), settings, outcome);
  } catch (const Cancelled&) {
    if (!settings.stop.stop_requested()) throw;  // a callback's own
    outcome.stopped = true;
  }
  return outcome;
}

}  // namespace nqueens
