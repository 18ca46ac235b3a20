// When each thread of one run was at work, and how fast.
#pragma once

#include <span>
#include <vector>

namespace nqueens::scaling {

struct TimedTask {
  int thread;
  double start;  // in seconds from the start of the run
  double end;
  double usual_seconds;  // the CPU time that this task took on the fewest threads
};

// A run has thousands of tasks, so those that follow each other on a thread are gathered.
struct Block {
  double start;
  double end;
  int tasks;
  double speed;  // their usual time over the time that they took here
};

// The blocks of each thread, in the order of time.
using Timeline = std::vector<std::vector<Block>>;

// The tasks of each thread must be in the order of time. There will be at most about 64 blocks a
// thread, and fewer on a large machine, to keep the report small.
Timeline make_timeline(std::span<const TimedTask> tasks, int threads);

}  // namespace nqueens::scaling
