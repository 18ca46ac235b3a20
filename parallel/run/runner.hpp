// Runs any plan's tasks on TBB.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "core/plan.hpp"
#include "parallel/run/progress.hpp"

namespace nqueens {

struct Resources {
  int threads = 1;
  WorkerSettings worker;

  // If the system will not start that many threads, run_tasks goes on with fewer. Before the first
  // task it says so to `notice`, and gives their number to `on_fewer_threads`.
  NoticeSink notice = {};
  std::function<void(int)> on_fewer_threads = {};

  // If set, it makes each thread's worker in the plan's place, as for timing it.
  std::function<std::unique_ptr<Worker>()> make_worker = {};
};

// Settles the threads (0: all, or fewer if the job is tiny) and each worker's share of `memory`
// (0: most of what is free), within the address space that is left. Where memory is short, workers
// take slower paths, and then there are fewer of them. `notice` hears of it, and is kept in the
// result. Throws ResourceError, naming the need, if not even one worker fits.
Resources allot(const Plan& plan, int threads, std::uint64_t memory, Simd simd,
                const NoticeSink& notice = {});

struct Machine;

struct TaskResult {
  TaskId task;
  Count value;
  double seconds;
  int thread;                        // from 0, below Resources::threads
  const Machine* machine = nullptr;  // where it ran, if not here
};

// The runner never calls these concurrently, with themselves or with each other. A source that has
// given nothing may be asked again, once by each thread.
using TaskSource = std::function<std::optional<TaskId>()>;
using ResultSink = std::function<void(const TaskResult&)>;

// first, first + step, ... to the end of the plan.
TaskSource tasks_in_order(const Plan& plan, TaskId first = 0, TaskId step = 1);

// Each thread takes the next task as it comes free. Returns true if the source ran dry and every
// task that it gave reached the sink, and false if a stop request cut that short. An exception
// from a worker, the source or the sink stops the other threads and passes to the caller.
[[nodiscard]] bool run_tasks(const Plan& plan, const Resources& resources, const TaskSource& source,
                             const ResultSink& sink, const std::stop_token& stop);

// The sum of all the plan's tasks. Throws Cancelled rather than return a part of it.
Count run_plan(const Plan& plan, const Resources& resources, const std::stop_token& stop = {});

}  // namespace nqueens
