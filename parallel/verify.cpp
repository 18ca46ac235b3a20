#include "parallel/verify.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "core/published.hpp"

namespace nqueens {
namespace {

using checkpoint::Ledger;

// Nobody notices this long, and it covers every task of a small board.
constexpr double least_seconds_verifying = 0.02;

// Scalar code may be this much slower. The first finished task replaces the guess.
constexpr double worst_slowdown = 100;

constexpr double long_enough_to_mention = 5;

void tell(const NoticeSink& notice, const std::string& text) {
  if (notice) notice(text);
}

void compare(const std::string& what, Count computed, const std::optional<Published>& published,
             const NoticeSink& notice) {
  if (!published) return tell(notice, "verify: there is no published value for " + what);
  const std::string source = " (" + std::string(published->source) + ")";
  if (computed != published->value) {
    throw VerificationError("verification failed: " + what + " came to " + to_string(computed) +
                            ", but the published value is " + to_string(published->value) + source);
  }
  tell(notice, "verified: " + what + " equals the published value" + source);
}

// Runs the source's tasks again, and compares each with its record.
Audit recompute(const Ledger& ledger, Simd simd, const CountSettings& settings,
                const TaskSource& source, const ResultSink& also) {
  Resources resources = allot(ledger.plan(), settings.threads, settings.memory, simd);
  resources.worker.second_opinion = true;
  Audit found;
  const auto sink = [&](const TaskResult& result) {
    ++found.checked;
    const Count recorded = ledger.record(result.task).value;
    if (result.value != recorded) {
      found.mismatches.push_back(ledger.name(result.task) + " has the value " +
                                 to_string(recorded) + ", but " + std::string(simd.name) +
                                 " code gives " + to_string(result.value));
    }
    also(result);
  };
  found.stopped = !run_tasks(ledger.plan(), resources, source, sink, settings.stop);
  return found;
}

// Draws random tasks, passing over those that would not end within the budget.
class TimedSample {
 public:
  TimedSample(const Ledger& ledger, double seconds, double slowdown, const NoticeSink& notice)
      : ledger_(ledger),
        notice_(notice),
        undrawn_(shuffled_tasks(ledger, random_seed())),
        budget_(seconds),
        slowdown_(slowdown) {}

  std::optional<TaskId> draw() {
    const double left = budget_ - clock_.seconds();
    if (undrawn_.empty() || (drawn_ > 0 && left <= 0)) return std::nullopt;
    const auto fits = [&](TaskId task) { return recorded_seconds(task) * slowdown_ <= left; };
    auto chosen = std::find_if(undrawn_.rbegin(), undrawn_.rend(), fits);
    if (chosen == undrawn_.rend()) {
      if (drawn_ > 0) return std::nullopt;
      chosen = std::ranges::min_element(undrawn_.rbegin(), undrawn_.rend(), {}, [&](TaskId task) {
        // The quickest of all is likely to be empty, and to prove little.
        return std::pair(ledger_.record(task).value == 0, recorded_seconds(task));
      });
      const double expected = recorded_seconds(*chosen) * slowdown_;
      if (expected > long_enough_to_mention) {
        tell(notice_, "verify: recomputing even one task may take " +
                          std::to_string(std::lround(expected)) + " s");
      }
    }
    const TaskId task = std::exchange(*chosen, undrawn_.back());
    undrawn_.pop_back();
    ++drawn_;
    return task;
  }

  CountProgress finish(const TaskResult& result) {
    seconds_again_ += result.seconds;
    seconds_first_ += recorded_seconds(result.task);
    slowdown_ = seconds_again_ / seconds_first_;
    const double seconds = std::min(clock_.seconds(), budget_);
    return {"verifying", ++finished_, drawn_, seconds / budget_, seconds, budget_ - seconds};
  }

 private:
  [[nodiscard]] double recorded_seconds(TaskId task) const {
    return (static_cast<double>(ledger_.record(task).busy_us) + 1) * 1e-6;
  }

  const Ledger& ledger_;
  const NoticeSink& notice_;
  std::vector<TaskId> undrawn_;
  double budget_;
  double slowdown_;
  Stopwatch clock_;
  std::uint64_t drawn_ = 0;
  std::uint64_t finished_ = 0;
  double seconds_first_ = 0;
  double seconds_again_ = 0;
};

}  // namespace

void compare_total_with_published(const Problem& problem, Count total, const NoticeSink& notice) {
  compare("the total for " + checkpoint::describe(problem), total,
          problem.is_plain() ? published_total(problem.n) : std::nullopt, notice);
}

void compare_classes_with_published(int n, Count classes, const NoticeSink& notice) {
  compare("the number of classes for n = " + std::to_string(n), classes, published_classes(n),
          notice);
}

void verify_sample(const Ledger& ledger, double seconds, const CountSettings& settings) {
  if (ledger.size() == 0) return tell(settings.notice, "verify: there are no tasks to recompute");
  const Simd other = settings.simd.opposite();
  TimedSample sample(ledger, std::max(seconds, least_seconds_verifying),
                     other.is_scalar() ? worst_slowdown : 1, settings.notice);
  if (settings.progress) settings.progress({.stage = "verifying"});
  Stopwatch since_report;
  const auto report = [&](const TaskResult& result) {
    const CountProgress progress = sample.finish(result);
    if (!settings.progress || since_report.seconds() < 0.1) return;
    settings.progress(progress);
    since_report = {};
  };
  const Audit found = recompute(
      ledger, other, settings, [&] { return sample.draw(); }, report);
  if (!found.mismatches.empty()) {
    throw VerificationError("verification failed: " + found.mismatches.front());
  }
  if (found.stopped) throw Cancelled();
  if (settings.progress) settings.progress({"verifying", found.checked, found.checked, 1});
  tell(settings.notice,
       "verified: " + std::to_string(found.checked) + " of " + std::to_string(ledger.size()) +
           " tasks, drawn at random, give the same values with " + std::string(other.name) +
           " code" + (other == settings.simd ? ", the only code that this CPU runs" : ""));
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

std::uint64_t random_seed() { return std::random_device()(); }

Audit audit(const Ledger& ledger, const std::vector<TaskId>& tasks, const CountSettings& settings) {
  const Plan& plan = ledger.plan();
  Workload all;
  for (const TaskId task : tasks) all.add(plan.cost(task));
  ProgressReporter progress("verifying", {all, {}}, settings.progress);
  std::size_t next = 0;
  const auto source = [&]() -> std::optional<TaskId> {
    if (next == tasks.size()) return std::nullopt;
    return tasks[next++];
  };
  const auto report = [&](const TaskResult& result) {
    progress.finish_task(plan.cost(result.task));
  };
  return recompute(ledger, settings.simd, settings, source, report);
}

}  // namespace nqueens
