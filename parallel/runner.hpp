// Runs any plan's tasks on TBB.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>

#include "core/plan.hpp"

namespace nqueens {

struct Resources {
  int threads = 1;
  WorkerSettings worker;
};

// Settles the threads (0: all, or one if the job is tiny) and each worker's share of `memory`
// (0: most of what is free). Where memory is short, workers take slower paths, and then there are
// fewer of them. Throws ResourceError, naming the need, if not even one fits.
Resources allot(const Plan& plan, int threads, std::uint64_t memory, Simd simd);

struct TaskResult {
  TaskId task;
  Count value;
  double seconds;
  int thread;  // from 0, below Resources::threads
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
