// Tasks are drawn with a chance in proportion to their cost, and each gives the ratio of its time
// to that cost. The mean ratio times the total cost is then an unbiased estimate of the total time,
// however poor the costs are. Good costs only narrow the interval.
#include "parallel/estimate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <numbers>
#include <numeric>
#include <random>
#include <vector>

#include "parallel/threads.hpp"
#include "parallel/verify.hpp"

namespace nqueens {
namespace {

constexpr std::size_t least_samples = 6;
constexpr double least_uncertainty = 1.1;  // as a factor

// A task this long is timed from a cold start, and only in part.
constexpr double cost_beyond_warming = 5;

// Student's t for a two-sided 95% interval.
double t_factor(std::size_t degrees_of_freedom) {
  constexpr std::array<double, 4> exact{12.71, 4.30, 3.18, 2.78};
  if (degrees_of_freedom <= exact.size()) return exact[degrees_of_freedom - 1];
  return 1.96 + 3 / static_cast<double>(degrees_of_freedom);
}

class Sampler {
 public:
  Sampler(const Plan& plan, const CountSettings& settings, double seconds)
      : plan_(plan),
        settings_(settings),
        shard_(settings.shard.value_or(Shard())),
        resources_(allot(plan, settings.threads, settings.memory, settings.simd)),
        budget_(seconds) {
    double cost = 0;
    for (std::uint64_t task = shard_.index; task < plan.task_count(); task += shard_.count) {
      cost_up_to_.push_back(cost += plan.cost(static_cast<TaskId>(task)));
    }
    std::mt19937_64 random(random_seed());
    position_ = std::uniform_real_distribution<double>()(random);
  }

  Estimate run() {
    const std::uint64_t each = std::min(resources_.worker.memory, plan_.memory().preferred);
    Estimate estimate{.seconds = {},
                      .memory = each * resources_.threads,
                      .tasks = cost_up_to_.size(),
                      .engine = plan_.engine(),
                      .threads = resources_.threads};
    if (cost_up_to_.empty()) return estimate;
    const std::stop_callback on_stop(settings_.stop, [&] { halt_.request_stop(); });
    // Every thread samples, because busy neighbours slow a core down in the real run too.
    run_on_threads(resources_.threads, [&](int) { work(); });
    throw_if_stopped(halt_.get_token());
    estimate.samples = totals_.size();
    estimate.seconds = mean_of(totals_);
    return estimate;
  }

 private:
  void work() {
    try {
      const auto worker = plan_.make_worker(resources_.worker);
      while (const std::optional<TaskId> task = draw()) add(*task, time(*worker, *task));
    } catch (const Cancelled&) {
      halt_.request_stop();
    } catch (...) {
      halt_.request_stop();
      throw;
    }
  }

  // Steps of the golden ratio cover the plan evenly, wherever they stop.
  std::optional<TaskId> draw() {
    const std::scoped_lock lock(mutex_);
    const bool enough = clock_.seconds() >= budget_ || drawn_ >= cost_up_to_.size();
    if (halt_.stop_requested() || (enough && drawn_ >= least_samples)) return std::nullopt;
    ++drawn_;
    position_ = std::fmod(position_ + std::numbers::phi, 1.0);
    const auto found = std::ranges::lower_bound(cost_up_to_, position_ * cost_up_to_.back());
    return static_cast<TaskId>(shard_.index + (found - cost_up_to_.begin()) * shard_.count);
  }

  // A real worker comes to a task from a neighbour, and reuses what that left in its caches.
  double time(Worker& worker, TaskId task) const {
    const bool is_long = plan_.cost(task) >= cost_beyond_warming;
    if (!is_long && task >= shard_.count) worker.run(task - shard_.count, halt_.get_token());
    if (is_long) return worker.sample_seconds(task, budget_, task, halt_.get_token());
    const Stopwatch clock;
    worker.run(task, halt_.get_token());
    return clock.seconds();
  }

  void add(TaskId task, double seconds) {
    const std::scoped_lock lock(mutex_);
    const double cost = plan_.cost(task);
    const auto tasks = static_cast<double>(cost_up_to_.size());
    const double total = seconds * (cost > 0 ? cost_up_to_.back() / cost : tasks);
    totals_.push_back(total / std::min<double>(resources_.threads, tasks));
    if (!settings_.progress) return;
    const double by_samples = static_cast<double>(totals_.size()) / least_samples;
    const double fraction = std::min({clock_.seconds() / budget_, by_samples, 1.0});
    settings_.progress({"estimating", totals_.size(), drawn_, fraction, clock_.seconds()});
  }

  const Plan& plan_;
  const CountSettings& settings_;
  Shard shard_;
  Resources resources_;
  double budget_;
  std::vector<double> cost_up_to_;  // by position in the shard, inclusive
  Stopwatch clock_;
  std::stop_source halt_;
  std::mutex mutex_;
  double position_ = 0;
  std::size_t drawn_ = 0;
  std::vector<double> totals_;  // the whole run's seconds, as each sample has it
};

}  // namespace

Interval mean_of(std::span<const double> samples) {
  const auto size = static_cast<double>(samples.size());
  const double mean = std::reduce(samples.begin(), samples.end()) / size;
  double squares = 0;
  for (const double sample : samples) squares += (sample - mean) * (sample - mean);
  const double margin = samples.size() < 2
                            ? mean
                            : t_factor(samples.size() - 1) * std::sqrt(squares / (size - 1) / size);
  const double factor = std::max(mean > 0 ? std::exp(margin / mean) : 0, least_uncertainty);
  return {mean, mean / factor, mean * factor};
}

Estimate estimate_count(const Plan& plan, const CountSettings& settings, double seconds) {
  validate_count(plan.problem(), settings);
  if (settings.progress) settings.progress({.stage = "estimating"});
  return Sampler(plan, settings, seconds).run();
}

}  // namespace nqueens
