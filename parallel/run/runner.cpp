#include "parallel/run/runner.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "nqueens/units.hpp"
#include "parallel/run/loop.hpp"
#include "parallel/run/machine.hpp"

namespace nqueens {
namespace {

// The least work, in a plan's seconds, that repays starting and joining a thread.
constexpr double cost_worth_a_thread = 2.5e-4;

// Needs this small are granted without reading the system's files.
constexpr std::uint64_t trivial_memory = 4 << 20;

int wanted_threads(const Tasks& tasks, int requested, const NoticeSink& notice) {
  if (requested != 0) return usable_threads(requested, notice);
  const double worthwhile = tasks.total_cost() / cost_worth_a_thread;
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
    const std::uint64_t room = address_space_beside_crew(threads).value_or(0);
    return std::min(bytes_, room - std::min(room, *address_space_ / 8));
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

// Times one thread's tasks. Reading the CPU clock is a system call, which would add a tenth to the
// shortest tasks. So it is read at most once a millisecond, and until then a task's wall time
// stands for its CPU time. A wait for a CPU is longer than that, so the task that meets one reads
// the clock.
class TaskClock {
 public:
  // For a task that has just ended. `wall` was started with it.
  TimeSpent time_of_task(const Stopwatch& wall) {
    constexpr double seconds_between_readings = 1e-3;
    if (since_reading_.seconds() < seconds_between_readings) {
      const double seconds = wall.seconds();
      cpu_accounted_for_ += seconds;
      return {seconds, seconds};
    }
    since_reading_ = {};
    // On a busy machine, this system call is where a thread most often loses its CPU. So the wall
    // clock is read after it, or that wait would belong to no task.
    const double now = thread_cpu_seconds();
    const double seconds = wall.seconds();
    return {seconds, std::clamp(now - std::exchange(cpu_accounted_for_, now), 0.0, seconds)};
  }

 private:
  Stopwatch since_reading_;
  double cpu_accounted_for_ = thread_cpu_seconds();
};

// What one thread keeps from task to task. Each has a cache line to itself.
struct alignas(64) ThreadState {
  std::unique_ptr<Worker> worker;
  std::optional<TaskClock> clock;
};

}  // namespace

Resources allot(const Tasks& tasks, Call& call) {
  const Simd simd = call.simd();
  const int wanted = wanted_threads(tasks, call.options().threads, call.notices());
  const MemoryNeed need = tasks.memory();
  const Budget budget(call.options().memory, wanted * need.preferred);
  int count = wanted;
  while (count > 1 && budget.bytes(count) / count < need.minimum) --count;
  const std::uint64_t each = std::min(need.preferred, budget.bytes(count) / count);
  if (each < need.minimum) {
    throw ResourceError("not enough memory: one thread needs " +
                        describe_bytes(need.minimum, Rounding::up) + ", and " + budget.describe(1));
  }
  if (count < wanted) {
    call.tell(Notice::Kind::threads,
              running_on(count, wanted) + ": short of memory, as " + budget.describe(count + 1));
  } else if (each < need.preferred && !budget.is_callers_cap(count)) {
    call.tell(Notice::Kind::memory, "short of memory, as " + budget.describe(count) +
                                        ": a thread has " + describe_bytes(each) + " in place of " +
                                        describe_bytes(need.preferred) + ", and may be slower");
  }
  return {.threads = count, .worker = {.simd = simd, .memory = each}, .notice = call.notices()};
}

TaskSource tasks_in_order(const Tasks& tasks) {
  return [next = TaskId{0}, end = tasks.task_count()]() mutable {
    return next < end ? std::optional(next++) : std::nullopt;
  };
}

bool run_tasks(const Tasks& tasks, const Resources& resources, const TaskSource& source,
               const ResultSink& sink, const std::stop_token& stop) {
  TaskLoop loop(resources.threads, stop, resources.notice);
  if (loop.threads() < resources.threads && resources.on_fewer_threads) {
    resources.on_fewer_threads(loop.threads());
  }
  std::vector<ThreadState> states(resources.threads);
  const auto compute = [&](TaskId task, int thread) -> TaskResult {
    ThreadState& own = states[thread];
    if (!own.worker) {
      own.worker =
          resources.make_worker ? resources.make_worker() : tasks.make_worker(resources.worker);
      if (resources.times_tasks) own.clock.emplace();
    }
    if (!own.clock) return {task, own.worker->run(task, loop.stop()), {}, thread};
    const Stopwatch wall;
    const Count value = own.worker->run(task, loop.stop());
    return {task, value, own.clock->time_of_task(wall), thread};
  };
  return loop.run(TaskLoop::Delivery::as_finished, source, compute, sink);
}

Count sum_tasks(const Tasks& tasks, Call& call, Stage stage, double until) {
  Reporter& progress = call.progress();
  Resources resources = allot(tasks, call);
  resources.times_tasks = progress.is_watched();
  progress.begin(stage, until, {tasks.task_count(), tasks.total_cost()}, {}, resources.threads);
  Count total;
  const auto add = [&](const TaskResult& result) {
    total += result.value;
    if (progress.is_watched()) progress.finish_task(tasks.cost(result.task), result.time);
  };
  if (!run_tasks(tasks, resources, tasks_in_order(tasks), add, call.stop())) throw Cancelled();
  return total;
}

}  // namespace nqueens
