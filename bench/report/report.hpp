// What `nqueens bench` found, for the writers in this folder.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/scaling/context.hpp"
#include "bench/scaling/statistics.hpp"
#include "bench/scaling/stress.hpp"

namespace nqueens::scaling {

struct Setup {
  Context context;
  Workload workload;
  bool pinned = false;
  std::vector<std::string> warnings;
  std::string label;  // the user's name for the machine or setting; empty if none
};

struct ScalingReport {
  Setup setup;
  std::vector<Row> rows;
};

struct StressReport {
  Setup setup;
  int threads = 0;
  std::optional<int> threads_ran;  // known once complete
  double seconds = 0;              // as asked for
  std::vector<Interval> intervals;
  bool complete = false;
  std::string error;  // the wrong answer that ended it, if one did
};

}  // namespace nqueens::scaling
