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
#include <utility>
#include <vector>

#include "core/student.hpp"
#include "parallel/checkpoint/reader.hpp"
#include "parallel/count/shard.hpp"

namespace nqueens {
namespace {

constexpr std::size_t least_samples = 6;
constexpr double least_uncertainty = 1.1;  // as a factor
constexpr double least_seconds_sampling = 3;
constexpr double most_seconds_estimating = 20;
constexpr double seconds_per_sample = 0.25;

// A worker whose value for a task is not its count, but the nanoseconds that the task would take.
class Sampler final : public Worker {
 public:
  explicit Sampler(std::unique_ptr<Worker> worker) : worker_(std::move(worker)) {}

  Count run(TaskId task, const std::stop_token& stop) override {
    const double seconds = worker_->sample_seconds(task, seconds_per_sample, seed_++, stop);
    return static_cast<std::uint64_t>(seconds * 1e9);
  }

 private:
  std::unique_ptr<Worker> worker_;
  std::uint64_t seed_ = std::random_device()();
};

// Draws tasks to be timed, until their times tell enough about those of all the tasks.
class TaskSample {
 public:
  TaskSample(const Plan& plan, std::span<const TaskId> tasks, Call& call, double most_seconds)
      : plan_(plan), tasks_(tasks), call_(call), most_seconds_(most_seconds) {
    double cost = 0;
    for (const TaskId task : tasks) {
      throw_if_stopped(call.stop());
      cost_up_to_.push_back(cost += plan.cost(task));
    }
    std::random_device entropy;
    position_ = std::uniform_real_distribution<double>()(entropy);
  }

  // Fills in the samples, the threads and the seconds. Every thread samples, because busy
  // neighbours slow a core down in the real run too.
  void run(Resources resources, Estimate& estimate) {
    resources.make_worker = [&] {
      return std::make_unique<Sampler>(plan_.make_worker(resources.worker));
    };
    resources.on_fewer_threads = [&](int threads) { estimate.threads = threads; };
    const auto source = [this] { return draw(); };
    const auto sink = [this](const TaskResult& result) { add(result); };
    if (!run_tasks(plan_, resources, source, sink, call_.stop())) throw Cancelled();
    const auto busy = static_cast<double>(std::min<std::size_t>(estimate.threads, tasks_.size()));
    const Interval all = mean_of(totals_);
    estimate.samples = totals_.size();
    estimate.seconds = {all.expected / busy, all.low / busy, all.high / busy};
  }

 private:
  // Steps of the golden ratio cover the plan evenly, wherever they stop.
  std::optional<TaskId> draw() {
    if (has_enough()) return std::nullopt;
    ++drawn_;
    position_ = std::fmod(position_ + std::numbers::phi, 1.0);
    const auto found = std::ranges::lower_bound(cost_up_to_, position_ * cost_up_to_.back());
    return tasks_[found - cost_up_to_.begin()];
  }

  [[nodiscard]] bool has_enough() const {
    if (drawn_ > 0 && clock_.seconds() + longest_sample_ > most_seconds_) return true;
    return drawn_ >= least_samples && (is_narrow_ || drawn_ >= tasks_.size());
  }

  void add(const TaskResult& result) {
    const double cost = plan_.cost(result.task);
    totals_.push_back(to_double(result.value) * 1e-9 *
                      (cost > 0 ? cost_up_to_.back() / cost : static_cast<double>(tasks_.size())));
    longest_sample_ = std::max(longest_sample_, result.time.seconds);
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
  std::vector<double> cost_up_to_;  // for each of the tasks, its cost and that of those before
  Stopwatch clock_;
  double position_ = 0;  // of the last draw, as a share of the tasks' cost
  std::size_t drawn_ = 0;
  std::vector<double> totals_;  // one thread's seconds for all the tasks, as each sample has it
  double longest_sample_ = 0;
  double next_look_ = 0;
  bool is_narrow_ = false;
};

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
  if (!tasks.empty()) TaskSample(plan, tasks, call, most_seconds).run(resources, estimate);
  call.progress().reach(1);
  estimate.memory = std::min(resources.worker.memory, plan.memory().preferred) * estimate.threads;
  return estimate;
}

Estimate estimate_count(const Board& board, const CountJob& job, const Options& options) {
  const Problem problem = Problem::from(board);
  Call call(options, problem.n);
  validate_count(problem, job);
  const Stopwatch clock;
  std::optional<checkpoint::Reader> reader;
  std::error_code unreachable;  // the reader will meet the same error, and report it
  if (std::filesystem::exists(options.checkpoint, unreachable) || unreachable) {
    reader.emplace(options.checkpoint, call.stop());
  } else if (!options.checkpoint.empty()) {
    // The same command starts a count and resumes it, so this is no error.
    call.tell(Notice::Kind::checkpoint, checkpoint::quoted_name(options.checkpoint) +
                                            " does not exist, so every task is left");
  }
  const auto plan = plan_count(problem, job, options, reader ? &*reader : nullptr);
  checkpoint::Ledger ledger(*plan);
  if (reader) reader->read_into(ledger, call.notices());

  std::vector<TaskId> left = tasks_in(job.shard, *plan);
  const std::size_t done = std::erase_if(left, [&](TaskId task) { return ledger.has(task); });
  const Resources resources = allot(*plan, call);
  const double seconds =
      std::max(most_seconds_estimating - clock.seconds(), least_seconds_sampling);
  Estimate estimate = estimate_tasks(*plan, left, resources, call, seconds);
  estimate.tasks += done;
  estimate.tasks_done = done;
  return estimate;
}

}  // namespace nqueens
