// Saved reports side by side. The first is the baseline.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "bench/comparison/ratio.hpp"
#include "bench/comparison/saved_report.hpp"

namespace nqueens::scaling {

// One report on one number of threads.
struct ComparedRow {
  int threads = 0;
  std::size_t report = 0;
  double median_seconds = 0;
  double solutions_per_second = 0;
  double speedup = 0;
  double efficiency = 0;
  std::optional<SpeedRatio> ratio = {};  // none for the baseline, or where it lacks these threads
};

// A field of the context on which the reports disagree.
struct Difference {
  std::string field;
  std::vector<std::string> values;  // one for each report; empty if unknown
};

struct Comparison {
  std::vector<SavedReport> reports;
  std::vector<std::string> names;  // all different: labels, or else files
  std::vector<ComparedRow> rows;   // by threads, then by report

  // Speedups start from the fewest threads that all reports have. If they share none, each starts
  // from its own fewest.
  std::optional<int> speedup_base;

  bool same_release = true;
  std::vector<Difference> differences;
  std::vector<std::string> notes;  // what a reader must know before trusting the ratios
};

// There must be a report. Throws std::invalid_argument if the workloads differ.
Comparison compare_reports(std::vector<SavedReport> reports);

struct Gate {
  double threshold;
  std::vector<std::string> failures;  // a sentence for each row that failed

  // Rows whose ratio is below the threshold, but whose interval reaches it.
  std::vector<std::string> doubts;
};

// A row fails if its whole interval is below the threshold. A gate that could never fail must not
// pass, so this throws std::invalid_argument for a report that has nothing to be judged by.
Gate apply_gate(const Comparison& comparison, double threshold);

}  // namespace nqueens::scaling
