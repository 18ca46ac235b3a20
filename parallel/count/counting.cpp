#include "parallel/count/counting.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/engines.hpp"
#include "parallel/checkpoint/merge.hpp"
#include "parallel/count/autosave.hpp"
#include "parallel/count/recorder.hpp"
#include "parallel/count/shard.hpp"
#include "parallel/count/totals.hpp"
#include "parallel/count/verify.hpp"
#include "parallel/run/crew.hpp"

namespace nqueens {
namespace {

using checkpoint::AppendFile;
using checkpoint::Ledger;

// The time for verifying, as a share of the time that the tasks took.
constexpr double share_for_verifying = 0.1;

// Where these stages end, as fractions of the call's progress. The search for the classes follows.
double end_of_verifying(const CountJob& job) { return job.unique ? 0.99 : 1; }
double end_of_counting(const CountJob& job) {
  return end_of_verifying(job) / (job.verify ? 1 + share_for_verifying : 1);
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
  void open(const Problem& problem, std::unique_ptr<AppendFile> file) {
    if (file || options_.autosave == nullptr) {
      plan(problem, file.get());
      allot_resources();  // first, so that a count without the memory leaves no file
      if (file || job_.verify) recorder_ = recorder_on(std::move(file));
      return;
    }
    Autosave::Keeper& keeper = options_.autosave->keeper();
    recorder_ = keeper.open(problem, job_.symmetry, [&](std::unique_ptr<AppendFile> saved) {
      plan(problem, saved.get());
      return recorder_on(std::move(saved));
    });
    keeper_ = &keeper;
    allot_resources();
  }

  // For resume_count, where the file's shard and label hold unless the job has its own.
  void take_over_from_file() {
    if (job_.label.empty()) job_.label = file_owner_.label;
    if (!job_.shard) {
      job_.shard = shard_named(file_owner_.shard);
    } else if (job_.shard->count == 1) {
      job_.shard.reset();
    }
    file_owner_ = {};
    validate_count(plan_->problem(), job_);
  }

  void compute(Stage stage, double until) {
    double seconds_before = 0;
    use_recorder([&] { seconds_before = recorder_->ledger().seconds(); });
    // On a shard's file, that shard's tasks are all finished first, and recorded as its own. So if
    // the shard was left out by mistake, the user can stop in time and find the file still its own.
    const std::optional<Shard> first = job_.shard ? std::nullopt : shard_named(file_owner_.shard);
    begin_run(first ? first : job_.shard);
    const std::vector<TaskId> tasks = tasks_in(job_.shard, *plan_);
    take_stock(tasks, stage, until);
    bool finished = true;
    if (first) {
      warn_of_going_beyond(*first);
      finished = run_awaited(tasks_in(first, *plan_));
      begin_run(std::nullopt);
    }
    finished = finished && run_awaited(tasks);

    outcome_.seconds = seconds_before + clock_.seconds();
    use_recorder([&] {
      // A finished checkpoint reports the time that it records, however often it is read again.
      if (finished) outcome_.seconds = recorder_->ledger().seconds();
      recorder_->finish();
    });
    if (!finished) throw Cancelled();
    if (outcome_.tasks_done != outcome_.tasks) throw VerificationError("a task went unreported");
  }

  // The checks may take hours, so afterwards the file is put back if it has been moved or replaced.
  void check() {
    std::optional<Ledger> records;  // a copy, so that verifying does not hold the autosave's lock
    if (job_.verify) use_recorder([&] { records = recorder_->ledger(); });
    try {
      if (records)
        verify_sample(*records, share_for_verifying * outcome_.seconds, call_,
                      end_of_verifying(job_));
      if (!job_.shard) conclude(plan_->problem(), job_, call_, outcome_);
    } catch (const Cancelled&) {
      use_recorder([&] { recorder_->finish(); });
      throw;
    }
    use_recorder([&] { recorder_->finish(); });
    call_.progress().finish();
  }

 private:
  void plan(const Problem& problem, const AppendFile* file) {
    std::optional<checkpoint::Reader> reader;
    if (file != nullptr && file->exists())
      reader.emplace(file->path(), call_.stop(), file->descriptor());
    plan_ = plan_count(problem, job_, options_, reader ? &*reader : nullptr);
  }

  std::shared_ptr<Recorder> recorder_on(std::unique_ptr<AppendFile> file) {
    auto recorder = std::make_shared<Recorder>(plan_, clock_, call_.notices());
    if (!file) return recorder;
    file_name_ = checkpoint::quoted_name(file->path());
    file_owner_ = recorder->attach(std::move(file), call_.notices(), call_.stop());
    return recorder;
  }

  void allot_resources() {
    resources_ = allot(*plan_, call_);
    resources_.on_fewer_threads = [this](int threads) { outcome_.threads = threads; };
    outcome_.threads = resources_.threads;
    outcome_.engine = plan_->engine();
  }

  // Every use of the recorder goes through here. Nothing happens if there is no recorder.
  template <class Use>
  void use_recorder(const Use& use) {
    if (keeper_ != nullptr) return keeper_->guard(std::cref(use));
    if (recorder_) use();
  }

  void begin_run(const std::optional<Shard>& shard) {
    use_recorder([&] { recorder_->begin_run(job_.label, shard, resources_.worker.simd); });
  }

  // If the task has a record from another run, this adds it to the outcome and returns true.
  bool take_record_of(TaskId task) {
    use_recorder([&] {
      const Ledger& ledger = recorder_->ledger();
      if (!ledger.has(task)) return;
      add_to_outcome(task, ledger.record(task).value);
      outcome_.tasks_confirmed += ledger.is_confirmed(task) ? 1 : 0;
    });
    return !awaited_[task];
  }

  // Finds which of the count's tasks are done already, and tells the user.
  void take_stock(const std::vector<TaskId>& tasks, Stage stage, double until) {
    awaited_.resize(plan_->task_count());
    outcome_.shard = job_.shard;
    outcome_.tasks = tasks.size();
    Workload all;
    Workload done;
    for (const TaskId task : tasks) {
      const double task_cost = cost(task);
      awaited_[task] = true;
      all.add(task_cost);
      if (take_record_of(task)) done.add(task_cost);
    }
    // An autosave may hold dozens of finished counts, and those are no news.
    if (done.tasks > 0 && (done.tasks < all.tasks || keeper_ == nullptr)) {
      call_.tell(Notice::Kind::checkpoint,
                 "resuming from " + file_name_ + ": " + std::to_string(done.tasks) + " of " +
                     std::to_string(all.tasks) + " tasks" +
                     (job_.shard ? " of shard " + to_string(*job_.shard) : "") + " are done");
    }
    call_.progress().begin(stage, until, all, done, resources_.threads);
  }

  void warn_of_going_beyond(const Shard& shard) {
    if (shard.parts == shard.count || outcome_.tasks_done == outcome_.tasks) return;
    call_.tell(
        Notice::Kind::checkpoint,
        "resuming beyond shard " + to_string(shard) + ": " + file_name_ +
            " is that shard's file, but this count names no shard. So it will finish the shard, "
            "and then do the work of the others too. To prevent that, stop it and name the shard");
  }

  // Runs those of the tasks that are still awaited. False if a stop request cut that short.
  bool run_awaited(const std::vector<TaskId>& tasks) {
    outcome_.threads = resources_.threads;
    resources_.times_tasks = recorder_ || distribute_ || call_.progress().is_watched();
    auto next = tasks.begin();
    const auto source = [&]() -> std::optional<TaskId> {
      for (; next != tasks.end(); ++next) {
        if (!awaited_[*next]) continue;
        // Records can arrive in mid-count, as when an autosave takes over from another process.
        if (!take_record_of(*next)) return *next++;
        call_.progress().skip_task(cost(*next));
      }
      return std::nullopt;
    };
    const auto sink = [this](const TaskResult& result) { accept(result); };
    // Other machines are told a board and an engine, which cannot name a symmetric count.
    if (!distribute_ || job_.symmetry)
      return run_tasks(*plan_, resources_, source, sink, options_.stop);
    return distribute_(*plan_, resources_, source, sink, options_.stop, outcome_.threads);
  }

  void accept(const TaskResult& result) {
    if (result.task >= awaited_.size() || !awaited_[result.task]) {
      throw VerificationError("task " + std::to_string(result.task) + " was reported unasked");
    }
    add_to_outcome(result.task, result.value);
    const bool may_start_thread = resources_.threads > 1 || distribute_ || keeper_ != nullptr;
    use_recorder([&] { recorder_->add(result, may_start_thread); });
    if (call_.progress().is_watched()) call_.progress().finish_task(cost(result.task), result.time);
  }

  void add_to_outcome(TaskId task, Count value) {
    awaited_[task] = false;
    outcome_.partial_sum += value;
    ++outcome_.tasks_done;
  }

  // Only progress needs the tasks' costs. Finding them would slow a tiny count down, and would
  // delay the stop of a count with two million tasks.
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
  Provenance file_owner_;
  std::vector<bool> awaited_;  // by task: it belongs to this count, and is not in the outcome yet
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
    if (!call.stop().stop_requested()) throw;  // a callback has thrown it
    outcome.stopped = true;
  }
  return outcome;
}

}  // namespace

std::unique_ptr<Plan> plan_count(const Problem& problem, const CountJob& job,
                                 const Options& options, const checkpoint::Reader* file) {
  // The search for symmetric solutions is the same whichever engine counts the total.
  const Engine engine = job.symmetry ? Engine::dfs : options.engine;
  if (file != nullptr) return file->make_plan(problem, engine, job.symmetry);
  return make_plan(problem, engine, {.stop = options.stop, .symmetry = job.symmetry});
}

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
                          : std::make_unique<AppendFile>(options.checkpoint));
    run.compute(Stage::counting, end_of_counting(job));
    run.check();
  });
}

CountOutcome resume_count(const CountJob& job, const Options& options) {
  if (options.checkpoint.empty()) throw std::invalid_argument("there is no checkpoint to resume");
  auto file = std::make_unique<AppendFile>(options.checkpoint);
  const checkpoint::Header header =
      checkpoint::Reader(file->path(), options.stop, file->descriptor()).header();
  CountJob of_file = job;
  of_file.symmetry = header.symmetry;
  if (job.shard) validate_shard(*job.shard);
  Call call(options, header.problem.n);
  return outcome_after(header.problem, of_file, call, [&](CountOutcome& outcome) {
    CountRun run(of_file, call, {}, outcome);
    run.open(header.problem, std::move(file));
    run.take_over_from_file();
    run.compute(Stage::counting, end_of_counting(job));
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
    // Merged records may stand for years of work, and a long check of them is the job of an audit.
    constexpr double most_seconds_verifying = 60;
    const double seconds = std::min(share_for_verifying * ledger.seconds(), most_seconds_verifying);
    if (job.verify) verify_sample(ledger, seconds, call, end_of_verifying(job));
    conclude(plan.problem(), job, call, outcome);
  });
}

}  // namespace nqueens
