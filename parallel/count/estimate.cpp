// Tasks are drawn with a chance in proportion to their cost, and each gives the ratio of its time
// to that cost. The mean ratio times the total cost is then an unbiased estimate of the total time,
// however poor the costs are. Good costs only narrow the interval.
//
// One task of a large board can take an hour, so a worker times only parts of it. Many short
// samples tell more than a few long ones, because tasks differ more than the parts of one do.
#include "parallel/count/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>
#include <system_error>
#include <vector>

#include "core/engines.hpp"
#include "core/student.hpp"
#include "parallel/checkpoint/reader.hpp"
#include "parallel/count/shard.hpp"
#include "parallel/run/loop.hpp"

namespace nqueens {
namespace {

constexpr std::size_t least_samples = 6;
constexpr double least_uncertainty = 1.1;  // as a factor
constexpr double least_seconds_sampling = 3;
constexpr double most_seconds_estimating = 20;
constexpr double seconds_per_sample = 0.25;

class TaskTimer {
 public:
  TaskTimer(const Plan& plan, std::span<const TaskId> tasks, Call& call, double most_seconds)
      : plan_(plan), tasks_(tasks), call_(call), most_seconds_(most_seconds) {
    double cost = 0;
    for (const TaskId task : tasks) {
      throw_if_stopped(call.stop());
      cost_up_to_.push_back(cost += plan.cost(task));
    }
    position_ = std::uniform_real_distribution<double>()(random_);
  }

  // Fills in the samples, the threads and the seconds.
  void run(const Resources& resources, Estimate& estimate) {
    // Every thread samples, because busy neighbours slow a core down in the real run too.
    TaskLoop loop(resources.threads, call_.stop(), call_.notices());
    std::vector<std::unique_ptr<Worker>> workers(resources.threads);
    const auto measure = [&](const Draw& drawn, int thread) {
      std::unique_ptr<Worker>& worker = workers[thread];
      if (!worker) worker = plan_.make_worker(resources.worker);
      const Stopwatch clock;
      const double seconds =
          worker->sample_seconds(drawn.task, seconds_per_sample, drawn.seed, loop.stop());
      return Timing{drawn.task, seconds, clock.seconds()};
    };
    const auto next = [this] { return draw(); };
    const auto take = [this](const Timing& timing) { add(timing); };
    if (!loop.run(TaskLoop::Delivery::as_finished, next, measure, take)) throw Cancelled();
    const auto busy = static_cast<double>(std::min<std::size_t>(loop.threads(), tasks_.size()));
    const Interval all = mean_of(totals_);
    estimate.threads = loop.threads();
    estimate.samples = totals_.size();
    estimate.seconds = {all.expected / busy, all.low / busy, all.high / busy};
  }

 private:
  struct Draw {
    TaskId task;
    std::uint64_t seed;
  };

  struct Timing {
    TaskId task;
    double task_seconds;    // what the whole task would take
    double sample_seconds;  // what it took to find that out
  };

  // Steps of the golden ratio cover the plan evenly, wherever they stop.
  std::optional<Draw> draw() {
    if (has_enough()) return std::nullopt;
    ++drawn_;
    position_ = std::fmod(position_ + std::numbers::phi, 1.0);
    const auto found = std::ranges::lower_bound(cost_up_to_, position_ * cost_up_to_.back());
    return Draw{tasks_[found - cost_up_to_.begin()], random_()};
  }

  [[nodiscard]] bool has_enough() const {
    if (drawn_ > 0 && clock_.seconds() + longest_sample_ > most_seconds_) return true;
    return drawn_ >= least_samples && (is_narrow_ || drawn_ >= tasks_.size());
  }

  void add(const Timing& timing) {
    const double cost = plan_.cost(timing.task);
    totals_.push_back(timing.task_seconds *
                      (cost > 0 ? cost_up_to_.back() / cost : static_cast<double>(tasks_.size())));
    longest_sample_ = std::max(longest_sample_, timing.sample_seconds);
    const double now = clock_.seconds();
    if (now < next_look_) return;
    next_look_ = now + 0.1;
    const Interval all = mean_of(totals_);
    is_narrow_ = now >= least_seconds_sampling && all.high <= all.expected * least_uncertainty;
    call_.progress().reach(std::min(now / most_seconds_, 0.99));
  }

  const Plan& plan_;
  std::span<const TaskId> tasks_;
  Call& call_;
  double most_seconds_;
  std::vector<double> cost_up_to_;  // by position among the tasks, inclusive
  Stopwatch clock_;
  std::mt19937_64 random_{std::random_device()()};
  double position_ = 0;
  std::size_t drawn_ = 0;
  std::vector<double> totals_;  // one thread's seconds for all the tasks, as each sample has it
  double longest_sample_ = 0;
  double next_look_ = 0;
  bool is_narrow_ = false;
};

// The same command starts a count and resumes it, so the file need not be there yet.
std::optional<checkpoint::Reader> read_if_started(Call& call) {
  const Options& options = call.options();
  if (options.checkpoint.empty()) return std::nullopt;
  std::error_code ignored;  // the reader will meet the same error, and report it
  const auto type = std::filesystem::status(options.checkpoint, ignored).type();
  if (type != std::filesystem::file_type::not_found) {
    return checkpoint::Reader(options.checkpoint, call.stop());
  }
  call.tell(Notice::Kind::checkpoint,
            checkpoint::quoted_name(options.checkpoint) + " does not exist, so every task is left");
  return std::nullopt;
}

}  // namespace

Interval mean_of(std::span<const double> samples) {
  const auto size = static_cast<double>(samples.size());
  const double mean = std::reduce(samples.begin(), samples.end()) / size;
  double squares = 0;
  for (const double sample : samples) squares += (sample - mean) * (sample - mean);
  const double margin =
      samples.size() < 2 ? mean : students_t(size - 1) * std::sqrt(squares / (size - 1) / size);
  const double factor = std::max(mean > 0 ? std::exp(margin / mean) : 0, least_uncertainty);
  return {mean, mean / factor, mean * factor};
}

Estimate estimate_tasks(const Plan& plan, std::span<const TaskId> tasks, const Resources& resources,
                        Call& call, double most_seconds, double until) {
  Estimate estimate{.seconds = {},
                    .tasks = tasks.size(),
                    .engine = plan.engine(),
                    .threads = resources.threads,
                    .simd = std::string(resources.worker.simd.name)};
  call.progress().begin(Stage::estimating, until);
  if (!tasks.empty()) TaskTimer(plan, tasks, call, most_seconds).run(resources, estimate);
  call.progress().reach(1);
  estimate.memory = std::min(resources.worker.memory, plan.memory().preferred) * estimate.threads;
  return estimate;
}

Estimate estimate_count(const Problem& problem, const CountJob& job, const Options& options) {
  Call call(options, problem.n);
  validate_count(problem, job);
  const Stopwatch clock;
  std::optional<checkpoint::Reader> reader = read_if_started(call);
  const auto plan =
      reader ? reader->make_plan(problem, options.engine, job.symmetry)
             : make_plan(problem, options.engine, {.stop = call.stop(), .symmetry = job.symmetry});
  checkpoint::Ledger ledger(*plan);
  if (reader) reader->read_into(ledger, call.notices());

  std::vector<TaskId> left;
  std::uint64_t done = 0;
  for_each_task_in(job.shard.value_or(Shard()), plan->task_count(), [&](TaskId task) {
    if (ledger.has(task)) {
      ++done;
    } else {
      left.push_back(task);
    }
  });
  const Resources resources = allot(*plan, call);
  const double seconds =
      std::max(most_seconds_estimating - clock.seconds(), least_seconds_sampling);
  Estimate estimate = estimate_tasks(*plan, left, resources, call, seconds);
  estimate.tasks += done;
  estimate.tasks_done = done;
  return estimate;
}

}  // namespace nqueens
