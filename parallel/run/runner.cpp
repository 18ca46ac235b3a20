// A parallel_reduce over task numbers would split them into blocks, and start light tasks before
// heavy ones. A single queue keeps the plan's order, for one lock a task.
#include "parallel/run/runner.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <string>
#include <utility>

#include "parallel/run/crew.hpp"
#include "parallel/run/machine.hpp"
#include "parallel/run/threads.hpp"

namespace nqueens {
namespace {

// The least work, in a plan's seconds, that repays starting and joining a thread.
constexpr double cost_worth_a_thread = 2.5e-4;

// Needs this small are granted without reading the system's files.
constexpr std::uint64_t trivial_memory = 4 << 20;

int wanted_threads(const Plan& plan, int requested, const NoticeSink& notice) {
  if (requested != 0) return usable_threads(requested, notice);
  const double worthwhile = plan.total_cost() / cost_worth_a_thread;
  if (worthwhile < 2) return 1;
  return static_cast<int>(std::min<double>(usable_threads(0, notice), worthwhile));
}

// The memory that all workers together may take. An eighth of what is free is left for the rest.
class Budget {
 public:
  Budget(std::uint64_t cap, std::uint64_t wanted) : bytes_(cap), is_cap_(cap != 0) {
    const bool trivial = wanted <= trivial_memory;
    if (!is_cap_) {
      const auto free = trivial ? std::nullopt : available_memory();
      bytes_ = free ? std::max(*free / 8 * 7, trivial_memory) : wanted;
    }
    if (!trivial) address_space_ = address_space_left();
  }

  // Each thread uses up address space of its own, so more threads leave less.
  [[nodiscard]] std::uint64_t bytes(int threads) const {
    if (!address_space_) return bytes_;
    const std::uint64_t room = *address_space_ / 8 * 7;
    return std::min(bytes_, room - std::min(room, address_space_for_crew(threads)));
  }

  [[nodiscard]] bool is_callers_cap(int threads) const {
    return is_cap_ && bytes(threads) == bytes_;
  }

  // "150 MB is allowed"
  [[nodiscard]] std::string describe(int threads) const {
    if (bytes(threads) == bytes_) {
      return describe_bytes(bytes_) + (is_cap_ ? " is allowed" : " is available");
    }
    return describe_bytes(*address_space_ / 8 * 7) + " of address space is left (ulimit -v or -d)";
  }

 private:
  std::uint64_t bytes_;
  bool is_cap_;
  std::optional<std::uint64_t> address_space_;
};

class Run {
 public:
  Run(const Plan& plan, const Resources& resources, const TaskSource& source,
      const ResultSink& sink)
      : plan_(plan), resources_(resources), source_(source), sink_(sink) {}

  void halt() { halt_.request_stop(); }

  [[nodiscard]] bool is_complete() const { return source_is_dry_ && in_flight_ == 0; }

  void work(int thread) {
    std::unique_ptr<Worker> worker;
    std::optional<TaskResult> finished;
    try {
      while (const std::optional<TaskId> task = exchange(finished)) {
        if (!worker) worker = make_worker();
        finished = compute(*worker, *task, thread);
      }
    } catch (...) {
      halt();
      throw;
    }
  }

 private:
  [[nodiscard]] std::unique_ptr<Worker> make_worker() const {
    return resources_.make_worker ? resources_.make_worker() : plan_.make_worker(resources_.worker);
  }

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
  const Resources& resources_;
  const TaskSource& source_;
  const ResultSink& sink_;
  std::stop_source halt_;
  std::mutex mutex_;
  int in_flight_ = 0;
  bool source_is_dry_ = false;
  bool callback_threw_ = false;
};

}  // namespace

Resources allot(const Plan& plan, int threads, std::uint64_t memory, Simd simd,
                const NoticeSink& notice) {
  const int wanted = wanted_threads(plan, threads, notice);
  const MemoryNeed need = plan.memory();
  const Budget budget(memory, wanted * need.preferred);
  int count = wanted;
  while (count > 0 && budget.bytes(count) / count < need.minimum) --count;
  if (count == 0) {
    throw ResourceError("not enough memory: one thread needs " +
                        describe_bytes(need.minimum, Rounding::up) + ", and " + budget.describe(1));
  }
  const std::uint64_t each = std::min(need.preferred, budget.bytes(count) / count);
  if (notice && count < wanted) {
    notice(running_on(count, wanted) + ": short of memory, as " + budget.describe(count + 1));
  } else if (notice && each < need.preferred && !budget.is_callers_cap(count)) {
    notice("short of memory, as " + budget.describe(count) + ": a thread has " +
           describe_bytes(each) + " in place of " + describe_bytes(need.preferred) +
           ", and may be slower");
  }
  return {.threads = count, .worker = {.simd = simd, .memory = each}, .notice = notice};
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
  std::optional<Crew> crew;
  if (resources.threads > 1) {
    crew.emplace(resources.threads, resources.notice);
    if (crew->size() < resources.threads && resources.on_fewer_threads) {
      resources.on_fewer_threads(crew->size());
    }
  }
  const TaskSource reinforcing_source = [&] {
    crew->reinforce();
    return source();
  };
  Run run(plan, resources, crew ? reinforcing_source : source, sink);
  const std::stop_callback on_stop(stop, [&] { run.halt(); });
  if (crew) {
    crew->run_on_each([&](int thread) { run.work(thread); });
  } else {
    run.work(0);
  }
  return run.is_complete();
}

Count run_plan(const Plan& plan, const Resources& resources, const std::stop_token& stop) {
  Count total;
  const auto add = [&](const TaskResult& result) { total += result.value; };
  if (!run_tasks(plan, resources, tasks_in_order(plan), add, stop)) throw Cancelled();
  return total;
}

}  // namespace nqueens
