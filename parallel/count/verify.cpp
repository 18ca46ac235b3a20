#include "parallel/count/verify.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>

#include "parallel/checkpoint/merge.hpp"
#include "parallel/count/estimate.hpp"

namespace nqueens {
namespace {

using checkpoint::Ledger;

// The least time to spend on verifying. It is too short to notice, and covers a small board in
// full.
constexpr double least_seconds_verifying = 0.02;

// The user is told if the only task to be verified may take more seconds than this.
constexpr double long_enough_to_mention = 5;

// If an audit may take more seconds than this, a twentieth of that time goes into a better
// forecast.
constexpr double long_enough_to_time = 100;
constexpr double share_for_timing = 0.05;
constexpr double most_seconds_timing = 20;

// How many times as long as the count itself a check of the same tasks takes.
constexpr Interval by_another_route{.low = 1, .high = 8};
constexpr Interval by_scalar_code{.low = 2, .high = 100};

std::string checking_code(const Plan& plan, Simd simd) {
  if (plan.symmetry()) return "the same code as the count";
  return std::string(simd.name) + (simd.is_scalar() ? " code" : " code by another route");
}

Resources allot_for_checking(const Plan& plan, Simd simd, Call& call) {
  Resources resources = allot(plan, call);
  resources.worker.simd = simd;
  resources.worker.second_opinion = true;
  return resources;
}

// Never 0, since other times are divided by it.
double recorded_seconds(const Ledger& ledger, TaskId task) {
  return (static_cast<double>(ledger.record(task).busy_us) + 1) * 1e-6;
}

Mismatch mismatch_of(const Ledger& ledger, const TaskResult& result) {
  const checkpoint::Record& record = ledger.record(result.task);
  const checkpoint::Origin origin = ledger.origin(result.task);
  return {.task = result.task,
          .recorded = record.value,
          .computed = result.value,
          .file = origin.line == 0 ? "" : ledger.file(origin).string(),
          .line = origin.line,
          .run = checkpoint::run_name(record.run),
          .label = ledger.provenance(record.run).label};
}

// In rising order, so that the heaviest start first.
std::vector<TaskId> tasks_to_audit(const Ledger& ledger, const AuditJob& job,
                                   std::optional<std::uint64_t> seed) {
  std::vector<TaskId> tasks = seed ? shuffled_tasks(ledger, *seed) : job.tasks;
  if (seed) tasks.resize(std::min<std::uint64_t>(tasks.size(), job.sample));
  std::ranges::sort(tasks);
  tasks.erase(std::unique(tasks.begin(), tasks.end()), tasks.end());
  const TaskId all = ledger.plan().task_count();
  for (const TaskId task : tasks) {
    if (task < all && ledger.has(task)) continue;
    throw std::invalid_argument(
        "there is no record of task " + std::to_string(task) +
        (task < all ? "" : ": the count has " + std::to_string(all) + " tasks, numbered from 0"));
  }
  return tasks;
}

AuditForecast forecast_audit(const Ledger& ledger, const std::vector<TaskId>& tasks,
                             const Resources& resources, Call& call) {
  AuditForecast forecast{.records = tasks.size(),
                         .threads = resources.threads,
                         .code = checking_code(ledger.plan(), call.simd())};
  double longest = 0;
  for (const TaskId task : tasks) {
    forecast.recorded_cpu_seconds += recorded_seconds(ledger, task);
    longest = std::max(longest, recorded_seconds(ledger, task));
  }
  const double wall = std::max(forecast.recorded_cpu_seconds / resources.threads, longest);
  const Interval slowdown = call.simd().is_scalar() ? by_scalar_code : by_another_route;
  Interval seconds{.low = wall * slowdown.low, .high = wall * slowdown.high};
  if (seconds.high > long_enough_to_time) {
    const double timing = std::min(seconds.high * share_for_timing, most_seconds_timing);
    seconds =
        estimate_tasks(ledger.plan(), tasks, resources, call, timing, share_for_timing).seconds;
  }
  forecast.low_seconds = seconds.low;
  forecast.high_seconds = seconds.high;
  return forecast;
}

// Vector code has a second route for checking. Scalar code has none, so it would repeat its faults.
void warn_of_same_code(const Ledger& ledger, const std::vector<TaskId>& tasks, Call& call) {
  if (ledger.plan().symmetry()) {
    return call.tell(Notice::Kind::check,
                     "a count of " + to_string(*ledger.plan().symmetry()) +
                         " solutions has no second route, so a fault of its code would not show");
  }
  if (!call.simd().is_scalar()) return;
  const auto same = std::ranges::count_if(tasks, [&](TaskId task) {
    return ledger.provenance(ledger.record(task).run).simd == call.simd().name;
  });
  if (same == 0) return;
  call.tell(Notice::Kind::check, std::to_string(same) +
                                     " of these records were made by scalar code too, "
                                     "so a fault of that code would not show");
}

// Draws random tasks, passing over those that would not end within the budget.
class TimedSample {
 public:
  TimedSample(const Ledger& ledger, double seconds, double slowdown, Call& call)
      : ledger_(ledger),
        call_(call),
        undrawn_(shuffled_tasks(ledger, std::random_device()())),
        budget_(seconds),
        slowdown_(slowdown) {}

  std::optional<TaskId> draw() {
    const double left = budget_ - clock_.seconds();
    if (undrawn_.empty() || (drawn_ > 0 && left <= 0)) return std::nullopt;
    const auto fits = [&](TaskId task) { return first_time(task) * slowdown_ <= left; };
    auto chosen = std::find_if(undrawn_.rbegin(), undrawn_.rend(), fits);
    if (chosen == undrawn_.rend()) {
      if (drawn_ > 0) return std::nullopt;
      chosen = std::ranges::min_element(undrawn_.rbegin(), undrawn_.rend(), {}, [&](TaskId task) {
        // The quickest of all is likely to be empty, and to prove little.
        return std::pair(ledger_.record(task).value == 0, first_time(task));
      });
      const double expected = first_time(*chosen) * slowdown_;
      if (expected > long_enough_to_mention) {
        call_.tell(Notice::Kind::check, "verify: recomputing even one task may take " +
                                            std::to_string(std::lround(expected)) + " s");
      }
    }
    const TaskId task = std::exchange(*chosen, undrawn_.back());
    undrawn_.pop_back();
    ++drawn_;
    return task;
  }

  void finish(const TaskResult& result) {
    seconds_again_ += result.time.seconds;
    seconds_first_ += first_time(result.task);
    slowdown_ = seconds_again_ / seconds_first_;
    call_.progress().reach(std::min(clock_.seconds() / budget_, 0.99));
  }

 private:
  [[nodiscard]] double first_time(TaskId task) const { return recorded_seconds(ledger_, task); }

  const Ledger& ledger_;
  Call& call_;
  std::vector<TaskId> undrawn_;
  double budget_;
  double slowdown_;  // the time to verify a task, divided by its recorded time
  Stopwatch clock_;
  std::uint64_t drawn_ = 0;
  double seconds_first_ = 0;  // what the verified tasks took in the count
  double seconds_again_ = 0;  // and what they took now
};

}  // namespace

void verify_sample(const Ledger& ledger, double seconds, Call& call, double until) {
  if (ledger.size() == 0)
    return call.tell(Notice::Kind::check, "verify: there are no tasks to recompute");
  const Simd simd = call.simd().is_scalar() ? Simd::best() : call.simd();
  // The slowdown is a guess until the first task has ended.
  TimedSample sample(ledger, std::max(seconds, least_seconds_verifying), by_another_route.high,
                     call);
  call.progress().begin(Stage::verifying, until);
  const auto source = [&] { return sample.draw(); };
  std::size_t checked = 0;
  const auto compare = [&](const TaskResult& result) {
    if (const Count recorded = ledger.record(result.task).value; result.value != recorded) {
      throw VerificationError("verification failed: " + ledger.name(result.task) +
                              " has the value " + to_string(recorded) + ", but " +
                              checking_code(ledger.plan(), simd) + " gives " +
                              to_string(result.value));
    }
    ++checked;
    sample.finish(result);
  };
  const Resources resources = allot_for_checking(ledger.plan(), simd, call);
  if (!run_tasks(ledger.plan(), resources, source, compare, call.stop())) throw Cancelled();
  call.progress().reach(1);
  call.tell(Notice::Kind::check,
            "verified: " + std::to_string(checked) + " of " + std::to_string(ledger.size()) +
                " tasks, drawn at random, give the same values with " +
                checking_code(ledger.plan(), simd) +
                (simd.is_scalar() ? ", the only code that this CPU runs" : ""));
}

// std::shuffle differs between standard libraries, and a seed must mean the same sample everywhere.
std::vector<TaskId> shuffled_tasks(const Ledger& ledger, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<TaskId> tasks;
  for (TaskId task = 0; task < ledger.plan().task_count(); ++task) {
    if (!ledger.has(task)) continue;
    tasks.push_back(task);
    std::swap(tasks.back(), tasks[random() % tasks.size()]);
  }
  return tasks;
}

AuditReport audit(const Ledger& ledger, const AuditJob& job, Call& call) {
  const Plan& plan = ledger.plan();
  AuditReport report{.n = plan.problem().n,
                     .puzzle = !plan.problem().is_plain(),
                     .tasks = plan.task_count(),
                     .tasks_done = ledger.size(),
                     .missing = checkpoint::describe_missing(ledger),
                     .simd = std::string(call.simd().name)};
  // Fresh by default: whoever wrote the records must not know which will be checked.
  if (job.tasks.empty()) report.seed = job.seed.value_or(std::random_device()());
  const std::vector<TaskId> tasks = tasks_to_audit(ledger, job, report.seed);
  if (tasks.empty()) return report;
  const Resources resources = allot_for_checking(plan, call.simd(), call);
  warn_of_same_code(ledger, tasks, call);
  if (job.announce) job.announce(forecast_audit(ledger, tasks, resources, call));

  Workload all;
  for (const TaskId task : tasks) {
    throw_if_stopped(call.stop());
    all.add(plan.cost(task));
  }
  call.progress().begin(Stage::verifying, 1, all, {}, resources.threads);
  auto next = tasks.begin();
  const auto source = [&] { return next == tasks.end() ? std::nullopt : std::optional(*next++); };
  const auto compare = [&](const TaskResult& result) {
    report.checked.push_back(result.task);
    if (result.value != ledger.record(result.task).value) {
      report.mismatches.push_back(mismatch_of(ledger, result));
    }
    call.progress().finish_task(plan.cost(result.task), result.time);
  };
  report.stopped = !run_tasks(plan, resources, source, compare, call.stop());
  if (report.stopped && report.mismatches.empty()) throw Cancelled();
  std::ranges::sort(report.checked);
  std::ranges::sort(report.mismatches, {}, &Mismatch::task);
  return report;
}

}  // namespace nqueens
