// `compare --fail-below`: whether later reports keep a share of the first one's speed.
#pragma once

#include <string>
#include <vector>

#include "bench/report/compare/comparison.hpp"

namespace nqueens::scaling {

struct Gate {
  double threshold;

  // A sentence for each ratio whose whole interval is below the threshold.
  std::vector<std::string> failures;

  // One for each ratio whose interval lies on both sides of it, and for each run that was cut
  // short.
  std::vector<std::string> doubts;

  [[nodiscard]] bool passed() const { return failures.empty() && doubts.empty(); }
};

// Judges both scores, and every thread count in the table. A gate that could never fail must not
// pass, so this throws std::invalid_argument for a report that has nothing to be judged by.
Gate apply_gate(const Comparison& comparison, double threshold);

}  // namespace nqueens::scaling
