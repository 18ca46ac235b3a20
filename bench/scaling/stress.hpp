// Keeping every thread on checked work, to show throttling and faults.
//
// Repeating whole counts would idle threads at the end of each one. Instead one count, checked
// against the published total, gives each task's value and share of the work. The tasks then go
// round and round without a break, and each result is compared as it arrives.
#pragma once

#include <functional>

#include "bench/scaling/team.hpp"

namespace nqueens::scaling {

struct Interval {
  double end_seconds;
  double solutions_per_second;
  double relative;  // to the first interval in which a task finished
  std::uint64_t tasks;
};

// Reports up to 30 equal intervals as each ends, and returns the number of threads that ran. Throws
// VerificationError at the first wrong answer, or Cancelled.
int run_stress(const Workload& workload, int threads, double seconds, const RunControl& control,
               const std::function<void(const Interval&)>& report);

}  // namespace nqueens::scaling
