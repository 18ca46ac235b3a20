// The runs behind the scaling table: one whole count on each of several thread counts.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "bench/scaling/schedule.hpp"
#include "bench/scaling/team.hpp"

namespace nqueens::scaling {

struct TimedTask {
  int thread;
  double start;  // in seconds from the start of the run
  double end;
  double usual_seconds;  // the CPU time that this task took on the fewest threads
};

// A run has thousands of tasks, so those that follow each other on a thread are drawn as one block.
struct Block {
  double start;
  double end;
  int tasks;
  double speed;  // the tasks' usual time, divided by the time that they took in this run
};

// For each thread, its blocks in the order of time.
using Timeline = std::vector<std::vector<Block>>;

// The tasks of each thread must be in the order of time. There will be at most about 64 blocks a
// thread, and fewer on a large machine, to keep the report small.
Timeline make_timeline(std::span<const TimedTask> tasks, int threads);

struct Schedule {
  std::vector<int> thread_counts;  // rising
  Rounds rounds;
  Capacity capacity;  // only for the progress and the forecast
};

// Gets the fraction done, after every task. Never called concurrently.
using ReportProgress = std::function<void(double)>;

// Gets the seconds that the rounds should take, once the untimed run has shown the machine's pace.
using Forecast = std::function<void(double)>;

struct Scaling {
  std::vector<Series> series;  // empty if no round finished
  Timeline timeline;           // of the median run on the most threads
  bool complete = true;
};

// An untimed run on the most threads, then rounds of every count in a changing order. After a stop
// request this returns the finished rounds. Throws VerificationError at a wrong answer.
Scaling measure_scaling(const Workload& workload, const Schedule& schedule,
                        const RunControl& control, const ReportProgress& progress,
                        const Forecast& forecast = {});

}  // namespace nqueens::scaling
