// Saved reports side by side. They are ranked by their scores, and those that counted the same
// board are also compared on each number of threads.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "bench/report/saved_report.hpp"
#include "bench/scaling/ratio.hpp"

namespace nqueens::scaling {

// One report's place in the ranking. The baseline has no ratios.
struct Rank {
  std::size_t report = 0;
  std::optional<SpeedRatio> one_thread = {};
  std::optional<SpeedRatio> all_threads = {};
};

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

  // The numbers of the reports that are in the ranking, and of those in the table by threads. Each
  // list is in the order given, and its first report is its baseline. One of them may be empty.
  std::vector<std::size_t> ranked;
  std::vector<std::size_t> tabled;

  std::vector<Rank> ranking;      // the highest all-threads score first
  std::vector<ComparedRow> rows;  // by threads, then by report

  // Speedups start from the fewest threads that all reports in the table have. If they share none,
  // each starts from its own fewest.
  std::optional<int> speedup_base;

  bool same_release = true;
  std::vector<Difference> differences;
  std::vector<std::string> notes;  // what a reader must know before trusting the ratios
};

// The notes, with whatever names the comparison now has.
std::vector<std::string> notes_on(const Comparison& comparison);

// There must be a report. Throws std::invalid_argument if one of several is in neither the ranking
// nor the table.
Comparison compare_reports(std::vector<SavedReport> reports);

}  // namespace nqueens::scaling
