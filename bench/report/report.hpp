// What `nqueens bench` found, for the writers in this folder.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/scaling/context.hpp"
#include "bench/scaling/scores.hpp"
#include "bench/scaling/stress.hpp"

namespace nqueens::scaling {

// The names are text, because a saved report may have some that this release does not know.
struct WorkloadFacts {
  std::string name;
  std::string engine;
  int n = 0;
  std::uint64_t tasks = 0;
  Count solutions;
  std::string simd;
};

struct Setup {
  Context context;
  WorkloadFacts workload;  // of the scaling table or the stress test
  bool pinned = false;
  std::vector<std::string> warnings;
  std::string label;  // the user's name for the machine or setting; empty if none
};

// A report has rows, or scores, or both.
struct ScalingReport {
  Setup setup;
  std::vector<Row> rows;
  std::optional<Scores> scores = {};
  Timeline timeline = {};  // of a run on the most threads; empty if there is none
  bool complete = true;    // if false, it was cut short and has only the finished rounds
};

struct StressReport {
  Setup setup;
  int threads = 0;
  std::optional<int> threads_ran;  // known only once the test is complete
  double seconds = 0;              // as asked for
  std::vector<Interval> intervals;
  bool complete = false;
  std::string error;  // describes the wrong answer that ended the test; empty if none
};

}  // namespace nqueens::scaling
