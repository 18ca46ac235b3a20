// How evenly tasks would spread over more threads than this machine has. It is a simulation: each
// task is taken to last as long as it did here, with no contention for caches, memory or the queue.
#pragma once

#include <span>

namespace nqueens::scaling {

// The share of the threads' time spent on tasks, when each takes the next as it comes free.
double simulated_balance(std::span<const double> task_seconds, int threads);

}  // namespace nqueens::scaling
