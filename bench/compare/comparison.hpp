// Saved reports side by side. They are ranked by their scores, and those that counted the same
// board are also compared on each number of threads.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "bench/report/records.hpp"

namespace nqueens::scaling {

// One report's place in the ranking by one of the two scores.
struct Rank {
  std::size_t report;
  Score score;
  std::optional<SpeedRatio> ratio;  // none for the baseline
};

// One report on one number of threads. Its speedup starts from Comparison::speedup_base.
struct ComparedRow : Row {
  std::size_t report;
  std::optional<SpeedRatio> ratio;  // none for the baseline, or where it lacks these threads
};

// The outcome of `--fail-below`: whether later reports keep a share of the first one's speed.
struct Gate {
  double threshold;

  // A sentence for each ratio whose whole interval is below the threshold.
  std::vector<std::string> failures;

  // A sentence for each interval that includes the threshold, and for each run that was cut short.
  std::vector<std::string> doubts;

  [[nodiscard]] bool passed() const { return failures.empty() && doubts.empty(); }
};

// A field of the context on which the reports disagree.
struct Difference {
  std::string field;
  std::vector<std::string> values;  // one for each report; empty if unknown
};

struct Comparison {
  std::vector<SavedReport> reports;  // no two have the same name

  // The numbers of the reports that are in the ranking, and of those in the table by threads. Each
  // list is in the order given, and its first report is its baseline. One of them may be empty.
  std::vector<std::size_t> ranked;
  std::vector<std::size_t> tabled;

  std::vector<Rank> all_threads;  // the highest score first
  std::vector<Rank> one_thread;   // likewise
  std::vector<ComparedRow> rows;  // by threads, then by report

  // Speedups start from the fewest threads that all reports in the table have. If they share none,
  // each starts from its own fewest.
  std::optional<int> speedup_base;

  bool same_release = true;
  std::vector<Difference> differences;
  std::optional<Gate> gate;

  // What a reader must know before trusting the ratios.
  [[nodiscard]] std::vector<std::string> notes() const;
};

// There must be a report. Throws std::invalid_argument if one of several is in neither the ranking
// nor the table.
Comparison compare_reports(std::vector<SavedReport> reports);

// Judges both scores, and every thread count in the table. A gate that could never fail must not
// pass, so this throws std::invalid_argument for a report that has nothing to be judged by.
Gate apply_gate(const Comparison& comparison, double threshold);

}  // namespace nqueens::scaling
