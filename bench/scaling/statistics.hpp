// From samples to the figures of a scaling table.
#pragma once

#include <optional>
#include <vector>

#include "bench/scaling/measure.hpp"

namespace nqueens::scaling {

// There must be at least one value.
double median(std::vector<double> values);

// The Karp-Flatt metric: the share of the work that would be serial, if Amdahl's law alone
// explained this speedup on this many times the threads.
double serial_fraction(double speedup, double times_the_threads);

// Comparisons are with the fewest threads measured. efficiency + lost_idle + lost_slower = 1.
struct Row {
  int threads = 0;
  int threads_ran = 0;  // the fewest in any sample
  std::vector<double> samples;
  double median_seconds = 0;
  double spread = 0;  // slowest minus fastest, over the median
  double solutions_per_second = 0;
  double speedup = 0;
  double ideal_speedup = 0;
  double efficiency = 0;
  std::optional<double> serial_fraction;  // none for the first row
  double busy_seconds = 0;                // summed over the threads
  double lost_idle = 0;                   // share of the threads' time spent without a task
  double lost_slower = 0;                 // share spent because the same tasks took longer
  double cpu_share = 0;                   // of the busy time, for which the threads had a CPU
};

// The series must rise in threads, and each must have a sample.
std::vector<Row> summarise(const std::vector<Series>& all, Count solutions);

}  // namespace nqueens::scaling
