// One timed run of a workload's tasks.
//
// Threads start one by one, and a short job can end before the last has started. Timing
// run_tasks() from outside would count that as lost scaling. So each thread is held at a starting
// line, with its first task in hand, and the clock starts when all are there.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "bench/scaling/statistics.hpp"
#include "bench/scaling/topology.hpp"
#include "bench/scaling/workload.hpp"

namespace nqueens::scaling {

struct RunControl {
  const Pinner* pinner = nullptr;
  std::stop_token stop = {};
};

// These are TaskSource and ResultSink, with the seconds since the clock started (0 before that).
using TimedSource = std::function<std::optional<TaskId>(double now)>;
using TimedSink = std::function<void(const TaskResult& result, double now)>;

// Runs the tasks that `next` hands out. Throws Cancelled on a stop request, and passes on what the
// callbacks throw.
Sample run_team(const Workload& workload, int threads, const RunControl& control,
                const TimedSource& next, const TimedSink& take);

// Runs every task once. Throws VerificationError unless the total is the published one.
Sample timed_count(const Workload& workload, int threads, const RunControl& control,
                   const TimedSink& observe = {});

}  // namespace nqueens::scaling
