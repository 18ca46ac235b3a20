#include "parallel/count/counting.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/engines.hpp"
#include "core/symmetry.hpp"
#include "parallel/checkpoint/missing.hpp"
#include "parallel/count/autosave.hpp"
#include "parallel/count/recorder.hpp"
#include "parallel/count/shard.hpp"
#include "parallel/count/totals.hpp"
#include "parallel/count/verify.hpp"
#include "parallel/run/crew.hpp"

namespace nqueens {
namespace {

using checkpoint::Checkpoint;
using checkpoint::Ledger;

constexpr double share_for_verifying = 0.1;

// Merged records may stand for years of work, and a long check of them is the job of an audit.
constexpr double most_seconds_verifying_a_merge = 60;

// Where each stage of a count ends, as a fraction of the whole call.
struct StageEnds {
  explicit StageEnds(const CountJob& job)
      : verifying(job.unique ? 0.99 : 1),
        counting(job.verify ? verifying / (1 + share_for_verifying) : verifying) {}

  double verifying;
  double counting;
};

constexpr const char* sample_has_passed =
    "a random sample of the tasks gave the same values by another route";

Count classes_of(int n, Count total, Call& call) {
  // The quarter turn's search is too short to move the fraction, or to be worth saving.
  const Count by_quarter_turn = sum_tasks(*make_symmetric_plan(n, Turn::quarter), call,
                                          Stage::symmetric, call.progress().fraction());
  const Count by_half_turn = count_part(Problem::plain(n), call, Stage::symmetric, 1, Turn::half);
  return count_classes(n, total, by_half_turn, by_quarter_turn);
}

// Turns the sum of every task into the total. Throws Cancelled, and leaves the outcome without one.
void conclude(const Problem& problem, const CountJob& job, Call& call, CountOutcome& outcome) {
  const NoticeSink notice = job.verify ? call.notices() : NoticeSink();
  const auto list = [&](const std::vector<std::string>& passed) {
    outcome.checks.insert(outcome.checks.end(), passed.begin(), passed.end());
  };
  Count total = outcome.partial_sum;
  if (!job.symmetry) {
    list(check_total(problem, total, notice));
    if (const auto text = disagreement_with_published(problem, total))
      call.tell(Notice::Kind::check, *text);
  }
  if (job.unique) {
    const Stopwatch clock;
    total = classes_of(problem.n, total, call);
    outcome.seconds += clock.seconds();
    list(check_classes(problem.n, total, notice));
  }
  if (job.verify) list({sample_has_passed});
  outcome.total = total;
}

// One run of a count: the tasks of its shard that the checkpoint lacks. Call the public functions
// in their order. They throw Cancelled on a stop request, with the outcome brought up to date.
class CountRun {
 public:
  CountRun(CountJob job, Call& call, Distributor distribute, CountOutcome& outcome)
      : job_(std::move(job)),
        call_(call),
        options_(call.options()),
        distribute_(std::move(distribute)),
        outcome_(outcome) {}

  ~CountRun() {
    if (keeper_ != nullptr) keeper_->close(*recorder_);
  }

  CountRun(const CountRun&) = delete;
  CountRun& operator=(const CountRun&) = delete;

  // Plans the count and reads its records: from the file, or if that is null from any autosave.
  void open(const Problem& problem, std::unique_ptr<Checkpoint> file) {
    if (!file && options_.autosave != nullptr) return open_autosaved(problem);
    plan_ = plan_for(problem, file.get());
    allot_resources();  // first, so that a count without the memory leaves no file
    if (!file && !job_.verify) return;
    file_name_ = checkpoint::quoted_name(options_.checkpoint);
    recorder_ = std::make_shared<Recorder>(plan_, std::move(file), clock_);
    last_run_on_file_ = recorder_->read(call_.notices());
  }

  // For resume_count, where the file's shard and label hold unless the job has its own.
  void take_over_from_file() {
    if (job_.label.empty()) job_.label = last_run_on_file_.label;
    if (!job_.shard) {
      job_.shard = shard_named(last_run_on_file_.shard);
    } else if (job_.shard->count == 1) {
      job_.shard.reset();
    }
    last_run_on_file_ = {};
    validate_count(plan_->problem(), job_);
  }

  void compute(Stage stage, double until) {
    const double seconds_before = recorder_ ? recorder_->ledger().seconds() : 0;
    if (!job_.shard) shard_to_do_first_ = shard_named(last_run_on_file_.shard);
    begin_run(job_.shard ? job_.shard : shard_to_do_first_);
    if (resources_.threads > 1 || distribute_)
      if_recording([&] { recorder_->sync_in_background(); });
    take_stock(stage, until);
    const bool finished = run_awaited();
    if_recording([&] { recorder_->finish(); });
    // A finished checkpoint reports the time that it records, however often it is read again.
    outcome_.seconds =
        recorder_ && finished ? recorder_->ledger().seconds() : seconds_before + clock_.seconds();
    if (!finished) throw Cancelled();
    if (outcome_.tasks_done != outcome_.tasks) throw VerificationError("a task went unreported");
  }

  // The checks may take hours, so afterwards the file is put back if it has been moved or replaced.
  void check() {
    try {
      if (job_.verify) {
        verify_sample(recorder_->ledger(), share_for_verifying * outcome_.seconds, call_,
                      StageEnds(job_).verifying);
      }
      if (!job_.shard) conclude(plan_->problem(), job_, call_, outcome_);
    } catch (const Cancelled&) {
      if_recording([&] { recorder_->finish(); });
      throw;
    }
    if_recording([&] { recorder_->finish(); });
    call_.progress().finish();
  }

 private:
  [[nodiscard]] std::shared_ptr<const Plan> plan_for(const Problem& problem,
                                                     const Checkpoint* file) const {
    // The search for the classes is the same whichever engine has counted the total.
    const Engine engine = job_.symmetry ? Engine::dfs : options_.engine;
    return file != nullptr
               ? file->make_plan(problem, engine, job_.symmetry)
               : make_plan(problem, engine, {.stop = options_.stop, .symmetry = job_.symmetry});
  }

  void open_autosaved(const Problem& problem) {
    const auto open_on = [&](const std::filesystem::path& path) {
      auto file = path.empty() ? nullptr : std::make_unique<Checkpoint>(path, options_.stop);
      plan_ = plan_for(problem, file.get());
      file_name_ = checkpoint::quoted_name(path);
      auto recorder = std::make_shared<Recorder>(plan_, std::move(file), clock_);
      recorder->read(call_.notices());
      return recorder;
    };
    recorder_ = options_.autosave->keeper().open(problem, job_.symmetry, open_on);
    keeper_ = &options_.autosave->keeper();
    allot_resources();
  }

  void allot_resources() {
    resources_ = allot(*plan_, call_);
    resources_.on_fewer_threads = [this](int threads) { outcome_.threads = threads; };
    outcome_.threads = resources_.threads;
    outcome_.engine = plan_->engine();
  }

  // Every use of the recorder that may touch its file goes through here.
  template <class Use>
  void if_recording(const Use& use) {
    if (keeper_ != nullptr) return keeper_->guard(std::cref(use));
    if (recorder_) use();
  }

  void begin_run(const std::optional<Shard>& shard) {
    if_recording([&] { recorder_->begin_run(job_.label, shard, resources_.worker.simd); });
  }

  // Marks the tasks to run, and puts the others of the shard into the outcome.
  void take_stock(Stage stage, double until) {
    awaited_.resize(plan_->task_count());
    started_.resize(plan_->task_count());
    Workload all;
    Workload done;
    for_each_task_in(job_.shard.value_or(Shard()), plan_->task_count(), [&](TaskId task) {
      const double task_cost = cost(task);
      all.add(task_cost);
      awaited_[task] = !recorder_ || !recorder_->ledger().has(task);
      if (awaited_[task]) return;
      done.add(task_cost);
      outcome_.partial_sum += recorder_->ledger().record(task).value;
      outcome_.tasks_confirmed += recorder_->ledger().is_confirmed(task) ? 1 : 0;
    });
    outcome_.shard = job_.shard;
    outcome_.tasks = all.tasks;
    outcome_.tasks_done = done.tasks;
    tell_what_is_resumed();
    call_.progress().begin(stage, until, all, done, resources_.threads);
  }

  void tell_what_is_resumed() {
    const bool has_work = outcome_.tasks_done < outcome_.tasks;
    // An autosave may hold dozens of finished counts, and those are no news.
    if (outcome_.tasks_done > 0 && (has_work || keeper_ == nullptr)) {
      call_.tell(Notice::Kind::checkpoint,
                 "resuming from " + file_name_ + ": " + std::to_string(outcome_.tasks_done) +
                     " of " + std::to_string(outcome_.tasks) + " tasks" +
                     (job_.shard ? " of shard " + to_string(*job_.shard) : "") + " are done");
    }
    if (!shard_to_do_first_ || shard_to_do_first_->parts == shard_to_do_first_->count || !has_work)
      return;
    call_.tell(
        Notice::Kind::checkpoint,
        "resuming beyond shard " + last_run_on_file_.shard + ": " + file_name_ +
            " is that shard's file, but this count names no shard. So it will finish the shard, "
            "and then do the work of the others too. To prevent that, stop it and name the shard");
  }

  // On a shard's file, that shard's tasks go first and are recorded as its own. So if the shard was
  // left out by mistake, the user can stop the count and find the file still that shard's.
  std::optional<TaskId> next_task() {
    for (; next_ < awaited_.size(); ++next_) {
      if (awaited_[next_] && !started_[next_] &&
          (!shard_to_do_first_ || is_in_shard(next_, *shard_to_do_first_))) {
        started_[next_] = true;
        return next_++;
      }
    }
    if (!std::exchange(shard_to_do_first_, std::nullopt)) return std::nullopt;
    next_ = 0;
    const std::optional<TaskId> task = next_task();
    if (task) begin_run(std::nullopt);
    return task;
  }

  bool run_awaited() {
    resources_.times_tasks = recorder_ || distribute_ || call_.progress().is_watched();
    const auto source = [this] { return next_task(); };
    const auto sink = [&](const TaskResult& result) {
      accept(result);
      if (call_.progress().is_watched())
        call_.progress().finish_task(cost(result.task), result.time);
    };
    // Other machines are told a board and an engine, which cannot name a symmetric count.
    if (!distribute_ || job_.symmetry)
      return run_tasks(*plan_, resources_, source, sink, options_.stop);
    return distribute_(*plan_, resources_, source, sink, options_.stop, outcome_.threads);
  }

  void accept(const TaskResult& result) {
    if (result.task >= awaited_.size() || !awaited_[result.task]) {
      throw VerificationError("task " + std::to_string(result.task) + " was reported unasked");
    }
    awaited_[result.task] = false;
    outcome_.partial_sum += result.value;
    ++outcome_.tasks_done;
    if_recording([&] { recorder_->add(result); });
  }

  // Only progress needs the costs. A small count has no time for them, and a stop must not wait for
  // two million.
  [[nodiscard]] double cost(TaskId task) const {
    return options_.progress && !options_.stop.stop_requested() ? plan_->cost(task) : 0;
  }

  CountJob job_;
  Call& call_;
  const Options& options_;
  Distributor distribute_;
  CountOutcome& outcome_;
  Stopwatch clock_;
  std::shared_ptr<const Plan> plan_;
  Resources resources_;
  std::shared_ptr<Recorder> recorder_;  // null if nothing needs the records
  Autosave::Keeper* keeper_ = nullptr;
  std::string file_name_;
  Provenance last_run_on_file_;
  std::optional<Shard> shard_to_do_first_;
  std::vector<bool> awaited_;
  std::vector<bool> started_;
  TaskId next_ = 0;
};

// Gives the outcome of the steps, also if a stop request cuts them short.
template <class Steps>
CountOutcome outcome_after(const Problem& problem, const CountJob& job, Call& call,
                           const Steps& steps) {
  CountOutcome outcome{.n = problem.n,
                       .engine = call.options().engine,
                       .simd = std::string(call.simd().name),
                       .puzzle = !problem.is_plain(),
                       .symmetry = job.symmetry,
                       .shard = job.shard};
  try {
    steps(outcome);
  } catch (const Cancelled&) {
    if (!call.stop().stop_requested()) throw;  // a callback's own
    outcome.stopped = true;
  }
  return outcome;
}

}  // namespace

void validate_count(const Problem& problem, const CountJob& job) {
  validate_label(job.label);
  if (job.unique && !problem.is_plain()) {
    throw std::invalid_argument(
        "unique solutions cannot be counted with fixed queens or blocked squares: such a board "
        "lacks the symmetry that makes a rotated or reflected solution another solution");
  }
  if (job.symmetry && (job.unique || job.verify)) {
    throw std::invalid_argument(
        "a count of symmetric solutions has no classes, and no second route to verify it by");
  }
  if (!job.shard) return;
  validate_shard(*job.shard);
  if (job.unique) {
    throw std::invalid_argument("shards hold plain counts: 'merge --unique' gives the classes");
  }
}

CountOutcome run_count(const Problem& problem, const CountJob& job, const Options& options,
                       const Distributor& distribute) {
  Call call(options, problem.n);
  validate_count(problem, job);
  if (job.unique && options.checkpoint.empty() && options.autosave != nullptr &&
      !options.autosave->keeper().takes_several_counts()) {
    throw std::invalid_argument("the classes take two counts, so their autosave needs a job");
  }
  return outcome_after(problem, job, call, [&](CountOutcome& outcome) {
    CountRun run(job, call, distribute, outcome);
    run.open(problem, options.checkpoint.empty()
                          ? nullptr
                          : std::make_unique<Checkpoint>(options.checkpoint, options.stop));
    run.compute(Stage::counting, StageEnds(job).counting);
    run.check();
  });
}

CountOutcome resume_count(const CountJob& job, const Options& options) {
  if (options.checkpoint.empty()) throw std::invalid_argument("there is no checkpoint to resume");
  auto file = std::make_unique<Checkpoint>(options.checkpoint, options.stop);
  const checkpoint::Header header = file->header();
  CountJob of_file = job;
  of_file.symmetry = header.symmetry;
  if (job.shard) validate_shard(*job.shard);
  Call call(options, header.problem.n);
  return outcome_after(header.problem, of_file, call, [&](CountOutcome& outcome) {
    CountRun run(of_file, call, {}, outcome);
    run.open(header.problem, std::move(file));
    run.take_over_from_file();
    run.compute(Stage::counting, StageEnds(job).counting);
    run.check();
  });
}

Count count_part(const Problem& problem, Call& call, Stage stage, double until,
                 std::optional<Turn> symmetry) {
  CountOutcome outcome;
  CountRun run({.symmetry = symmetry}, call, {}, outcome);
  run.open(problem, nullptr);
  run.compute(stage, until);
  return outcome.partial_sum;
}

CountOutcome outcome_of(const Ledger& ledger, const CountJob& job, Call& call) {
  const Plan& plan = ledger.plan();
  validate_count(plan.problem(), job);
  return outcome_after(plan.problem(), job, call, [&](CountOutcome& outcome) {
    outcome.partial_sum = ledger.sum();
    outcome.tasks_done = ledger.size();
    outcome.tasks = plan.task_count();
    outcome.tasks_confirmed = ledger.confirmed();
    outcome.seconds = ledger.seconds();
    outcome.engine = plan.engine();
    outcome.threads = usable_threads(call.options().threads);
    outcome.missing = checkpoint::describe_missing(ledger);
    if (!ledger.is_complete()) return;
    if (job.verify) {
      const double seconds =
          std::min(share_for_verifying * ledger.seconds(), most_seconds_verifying_a_merge);
      verify_sample(ledger, seconds, call, StageEnds(job).verifying);
    }
    conclude(plan.problem(), job, call, outcome);
  });
}

}  // namespace nqueens
