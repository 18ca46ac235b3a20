// Runs any Tasks on the task loop, with a worker for each thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "core/tasks.hpp"
#include "parallel/run/call.hpp"

namespace nqueens {

// What a run may use of the machine.
struct Resources {
  int threads = 1;
  WorkerSettings worker;

  // If the system will not start that many threads, run_tasks goes on with fewer. Before the first
  // task it says so to `notice`, and gives their number to `on_fewer_threads`.
  NoticeSink notice = {};
  std::function<void(int)> on_fewer_threads = {};

  // Reading the CPU clock takes as long as a task of a tiny board, so a run may do without.
  bool times_tasks = true;

  // If set, this replaces Tasks::make_worker, for example to time it.
  std::function<std::unique_ptr<Worker>()> make_worker = {};
};

// Settles the threads (by default all, or fewer if the job is tiny) and each worker's share of the
// memory, within the address space that is left. Where memory is short, workers take slower paths,
// and then there are fewer of them, and the call is told. The result refers to the call. Throws
// ResourceError, naming the need, if not even one worker fits.
Resources allot(const Tasks& tasks, Call& call);

struct Machine;

struct TaskResult {
  TaskId task = 0;
  Count value;
  TimeSpent time = {};
  int thread = 0;                    // from 0, below Resources::threads
  const Machine* machine = nullptr;  // where it ran, if not here
};

// No two calls of these overlap, so they may share data without a lock.
using TaskSource = std::function<std::optional<TaskId>()>;
using ResultSink = std::function<void(const TaskResult&)>;

TaskSource tasks_in_order(const Tasks& tasks);

// Each thread takes the next task as it comes free, and makes its worker for the first. Returns
// true if the source ran dry and every task that it gave reached the sink, and false if a stop
// request cut that short. An exception from a worker, the source or the sink stops the other
// threads and passes to the caller.
[[nodiscard]] bool run_tasks(const Tasks& tasks, const Resources& resources,
                             const TaskSource& source, const ResultSink& sink,
                             const std::stop_token& stop);

// The sum of all the tasks. It takes the call's progress as far as `until`, and throws Cancelled
// rather than return a part.
Count sum_tasks(const Tasks& tasks, Call& call, Stage stage = Stage::counting, double until = 1);

}  // namespace nqueens
