// A parallel_reduce over task numbers would split them into blocks, and start light tasks before
// heavy ones. A single queue keeps the plan's order, for one lock a task.
#include "parallel/runner.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <string>
#include <utility>

#include "parallel/machine.hpp"
#include "parallel/threads.hpp"

namespace nqueens {
namespace {

constexpr double cost_worth_threads = 5e-4;
constexpr std::uint64_t megabyte = 1 << 20;

// Needs this small are granted without reading the system's files.
constexpr std::uint64_t trivial_memory = 4 * megabyte;

std::uint64_t default_memory(std::uint64_t wanted) {
  const auto free = wanted > trivial_memory ? available_memory() : std::nullopt;
  return free ? *free / 8 * 7 : wanted;
}

class Run {
 public:
  Run(const Plan& plan, const WorkerSettings& settings, const TaskSource& source,
      const ResultSink& sink)
      : plan_(plan), settings_(settings), source_(source), sink_(sink) {}

  void halt() { halt_.request_stop(); }

  [[nodiscard]] bool is_complete() const { return source_is_dry_ && in_flight_ == 0; }

  void work(int thread) {
    std::unique_ptr<Worker> worker;
    std::optional<TaskResult> finished;
    try {
      while (const std::optional<TaskId> task = exchange(finished)) {
        if (!worker) worker = plan_.make_worker(settings_);
        finished = compute(*worker, *task, thread);
      }
    } catch (...) {
      halt();
      throw;
    }
  }

 private:
  std::optional<TaskResult> compute(Worker& worker, TaskId task, int thread) const {
    using Clock = std::chrono::steady_clock;
    const auto start = Clock::now();
    try {
      const Count value = worker.run(task, halt_.get_token());
      const std::chrono::duration<double> seconds = Clock::now() - start;
      return TaskResult{task, value, seconds.count(), thread};
    } catch (const Cancelled&) {
      return std::nullopt;
    }
  }

  // Hands in a result and takes the next task.
  std::optional<TaskId> exchange(const std::optional<TaskResult>& finished) {
    const std::scoped_lock lock(mutex_);
    if (callback_threw_) return std::nullopt;
    callback_threw_ = true;  // until both have returned
    if (finished) {
      sink_(*finished);
      --in_flight_;
    }
    std::optional<TaskId> task;
    if (!halt_.stop_requested()) {
      task = source_();
      in_flight_ += task ? 1 : 0;
      source_is_dry_ = !task;
    }
    callback_threw_ = false;
    return task;
  }

  const Plan& plan_;
  const WorkerSettings& settings_;
  const TaskSource& source_;
  const ResultSink& sink_;
  std::stop_source halt_;
  std::mutex mutex_;
  int in_flight_ = 0;
  bool source_is_dry_ = false;
  bool callback_threw_ = false;
};

}  // namespace

Resources allot(const Plan& plan, int threads, std::uint64_t memory, Simd simd) {
  const bool tiny = threads == 0 && plan.total_cost() < cost_worth_threads;
  std::uint64_t count = tiny ? 1 : usable_threads(threads);
  const MemoryNeed need = plan.memory();
  const std::uint64_t limit = memory != 0 ? memory : default_memory(count * need.preferred);
  if (limit < need.minimum) {
    throw ResourceError("not enough memory: one thread needs " +
                        std::to_string((need.minimum + megabyte - 1) / megabyte) + " MB, and " +
                        std::to_string(limit / megabyte) + " MB is " +
                        (memory != 0 ? "allowed" : "available"));
  }
  count = std::min(count, limit / need.minimum);
  return {static_cast<int>(count), {simd, std::min(need.preferred, limit / count)}};
}

TaskSource tasks_in_order(const Plan& plan, TaskId first, TaskId step) {
  return [next = std::uint64_t{first}, step,
          end = plan.task_count()]() mutable -> std::optional<TaskId> {
    if (next >= end) return std::nullopt;
    return static_cast<TaskId>(std::exchange(next, next + step));
  };
}

bool run_tasks(const Plan& plan, const Resources& resources, const TaskSource& source,
               const ResultSink& sink, const std::stop_token& stop) {
  Run run(plan, resources.worker, source, sink);
  const std::stop_callback on_stop(stop, [&] { run.halt(); });
  run_on_threads(resources.threads, [&](int thread) { run.work(thread); });
  return run.is_complete();
}

Count run_plan(const Plan& plan, const Resources& resources, const std::stop_token& stop) {
  Count total;
  const auto add = [&](const TaskResult& result) { total += result.value; };
  if (!run_tasks(plan, resources, tasks_in_order(plan), add, stop)) throw Cancelled();
  return total;
}

}  // namespace nqueens
