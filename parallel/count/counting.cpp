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

// Where each stage of a count ends, as a fraction of the whole call.
struct StageEnds {
  explicit StageEnds(const CountJob& job)
      : verifying(job.unique ? 0.99 : 1),
        counting(job.verify ? verifying / (1 + share_for_verifying) : verifying) {}

  double verifying;
  double counting;
};

Count classes_of(int n, Count total, Call& call) {
  const auto fixed_by = [&](Turn turn, double until) {
    return sum_tasks(*make_symmetric_plan(n, turn), call, Stage::symmetric, until);
  };
  // The quarter turn's search is too short to move the fraction.
  const Count by_quarter_turn = fixed_by(Turn::quarter, call.progress().fraction());
  return count_classes(n, total, fixed_by(Turn::half, 1), by_quarter_turn);
}

// Turns the sum of every task into the total. Throws Cancelled, and leaves the outcome without one.
void conclude(const Problem& problem, const CountJob& job, Call& call, CountOutcome& outcome) {
  const NoticeSink notice = job.verify ? call.notices() : NoticeSink();
  Count total = outcome.partial_sum;
  check_total(problem, total, notice);
  if (job.unique) {
    const Stopwatch clock;
    total = classes_of(problem.n, total, call);
    outcome.seconds += clock.seconds();
    check_classes(problem.n, total, notice);
  }
  outcome.total = total;
}

// One run of a count: the tasks of its shard that the checkpoint lacks.
class CountRun {
 public:
  CountRun(const CountJob& job, Call& call, const Distributor& distribute, CountOutcome& outcome)
      : job_(job),
        call_(call),
        options_(call.options()),
        distribute_(distribute),
        shard_(job.shard.value_or(Shard())),
        outcome_(outcome) {}

  // Throws Cancelled on a stop request, with the outcome brought up to date.
  void run(const Problem& problem) {
    prepare(problem);
    take_stock();
    const bool finished = compute();
    if (checkpoint_) checkpoint_->finish();
    // A finished checkpoint reports the time that it records, however often it is read again.
    outcome_.seconds =
        ledger_ && finished ? ledger_->seconds() : seconds_before_ + clock_.seconds();
    if (!finished) throw Cancelled();
    if (outcome_.tasks_done != outcome_.tasks) throw VerificationError("a task went unreported");
    try {
      if (ledger_ && job_.verify) {
        verify_sample(*ledger_, share_for_verifying * outcome_.seconds, call_,
                      StageEnds(job_).verifying);
      }
      if (!job_.shard) conclude(problem, job_, call_, outcome_);
    } catch (const Cancelled&) {
      if (checkpoint_) checkpoint_->finish();
      throw;
    }
    if (checkpoint_) checkpoint_->finish();  // the checks may have taken hours
    call_.progress().finish();
  }

 private:
  void prepare(const Problem& problem) {
    if (!options_.checkpoint.empty()) checkpoint_.emplace(options_.checkpoint, options_.stop);
    plan_ = checkpoint_ ? checkpoint_->make_plan(problem, options_.engine)
                        : make_plan(problem, options_.engine, {.stop = options_.stop});
    outcome_.engine = plan_->engine();
    if (checkpoint_ || job_.verify) ledger_.emplace(*plan_);
    resources_ = allot(*plan_, call_);
    resources_.times_tasks = ledger_ || distribute_ || call_.progress().is_watched();
    resources_.on_fewer_threads = [this](int threads) { outcome_.threads = threads; };
    outcome_.threads = resources_.threads;
    if (!checkpoint_ || !ledger_) return;
    runs_.emplace(job_.label, job_.shard ? to_string(shard_) : "", resources_.worker.simd);
    checkpoint_->start(*ledger_, call_.notices());
    if (resources_.threads > 1 || distribute_) checkpoint_->sync_in_background();
    seconds_before_ = ledger_->seconds();
  }

  // Marks the tasks to run, and puts the others of the shard into the outcome.
  void take_stock() {
    awaited_.resize(plan_->task_count());
    Workload all;
    Workload done;
    for (TaskId task = 0; task < awaited_.size(); ++task) {
      if (!is_in_shard(task, shard_)) continue;
      const double task_cost = cost(task);
      all.add(task_cost);
      if (ledger_ && ledger_->has(task)) {
        done.add(task_cost);
        outcome_.partial_sum += ledger_->record(task).value;
        outcome_.tasks_confirmed += ledger_->is_confirmed(task) ? 1 : 0;
      } else {
        awaited_[task] = true;
      }
    }
    outcome_.tasks = all.tasks;
    outcome_.tasks_done = done.tasks;
    if (done.tasks > 0) {
      call_.tell(Notice::Kind::checkpoint, "resuming from " +
                                               checkpoint::quoted_name(options_.checkpoint) + ": " +
                                               std::to_string(done.tasks) + " of " +
                                               std::to_string(all.tasks) + " tasks are done");
    }
    call_.progress().begin(Stage::counting, StageEnds(job_).counting, all, done,
                           resources_.threads);
  }

  bool compute() {
    TaskId next = 0;
    const auto source = [&]() -> std::optional<TaskId> {
      while (next < awaited_.size() && !awaited_[next]) ++next;
      if (next == awaited_.size()) return std::nullopt;
      return next++;
    };
    const auto sink = [&](const TaskResult& result) {
      accept(result);
      if (call_.progress().is_watched())
        call_.progress().finish_task(cost(result.task), result.time);
    };
    if (!distribute_) return run_tasks(*plan_, resources_, source, sink, options_.stop);
    return distribute_(*plan_, resources_, source, sink, options_.stop, outcome_.threads);
  }

  void accept(const TaskResult& result) {
    if (result.task >= awaited_.size() || !awaited_[result.task]) {
      throw VerificationError("task " + std::to_string(result.task) + " was reported unasked");
    }
    awaited_[result.task] = false;
    outcome_.partial_sum += result.value;
    ++outcome_.tasks_done;
    if (!ledger_) return;
    const std::uint64_t now = microseconds(clock_.seconds());
    checkpoint::Record record{result.task, result.value, microseconds(result.time.cpu_seconds),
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
    return options_.progress && !options_.stop.stop_requested() ? plan_->cost(task) : 0;
  }

  const CountJob& job_;
  Call& call_;
  const Options& options_;
  const Distributor& distribute_;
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

void validate_count(const Problem& problem, const CountJob& job) {
  validate_label(job.label);
  if (job.unique && !problem.is_plain()) {
    throw std::invalid_argument(
        "unique solutions cannot be counted with fixed queens or blocked squares: such a board "
        "lacks the symmetry that makes a rotated or reflected solution another solution");
  }
  if (!job.shard) return;
  if (job.shard->index >= job.shard->count) {
    throw std::invalid_argument("shards count from 0, so shard I/K needs I below K");
  }
  if (job.shard->parts == 0 || job.shard->parts > job.shard->count - job.shard->index) {
    throw std::invalid_argument("shard A..B/K needs B from A to K - 1");
  }
  if (job.unique) {
    throw std::invalid_argument("shards hold plain counts: 'merge --unique' gives the classes");
  }
}

CountOutcome run_count(const Problem& problem, const CountJob& job, const Options& options,
                       const Distributor& distribute) {
  Call call(options, problem.n);
  validate_count(problem, job);
  CountOutcome outcome{
      .n = problem.n, .engine = options.engine, .simd = std::string(call.simd().name)};
  try {
    CountRun(job, call, distribute, outcome).run(problem);
  } catch (const Cancelled&) {
    if (!call.stop().stop_requested()) throw;  // a callback's own
    outcome.stopped = true;
  }
  return outcome;
}

CountOutcome outcome_of(const Ledger& ledger, const CountJob& job, Call& call) {
  const Plan& plan = ledger.plan();
  validate_count(plan.problem(), job);
  CountOutcome outcome{.partial_sum = ledger.sum(),
                       .tasks_done = ledger.size(),
                       .tasks = plan.task_count(),
                       .tasks_confirmed = ledger.confirmed(),
                       .seconds = ledger.seconds(),
                       .n = plan.problem().n,
                       .engine = plan.engine(),
                       .threads = usable_threads(call.options().threads),
                       .simd = std::string(call.simd().name),
                       .missing = checkpoint::describe_missing(ledger)};
  if (!ledger.is_complete()) return outcome;
  try {
    const double budget = share_for_verifying * ledger.seconds();
    if (job.verify) {
      verify_sample(ledger, std::min(budget, most_seconds_verifying_a_merge), call,
                    StageEnds(job).verifying);
    }
    conclude(plan.problem(), job, call, outcome);
  } catch (const Cancelled&) {
    if (!call.stop().stop_requested()) throw;  // a callback's own
    outcome.stopped = true;
  }
  return outcome;
}

}  // namespace nqueens
