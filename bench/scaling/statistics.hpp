// From samples to the figures of a scaling table.
#pragma once

#include <optional>
#include <vector>

#include "bench/scaling/measure.hpp"
#include "bench/scaling/ratio.hpp"

namespace nqueens::scaling {

// There must be at least one value.
double median(std::vector<double> values);

// The largest minus the smallest, over the median.
double spread_of(const std::vector<double>& values);

// The Karp-Flatt metric: the share of the work that would be serial, if Amdahl's law alone
// explained this speedup on this many times the threads.
double serial_fraction(double speedup, double times_the_threads);

// Comparisons are with the fewest threads measured. efficiency + lost_idle + lost_slower = 1. Only
// above 100% efficiency is a loss negative: lost_slower, because the tasks then ran faster.
struct Row {
  int threads = 0;
  int threads_ran = 0;  // the fewest in any sample
  std::vector<double> samples;
  double median_seconds = 0;
  double spread = 0;
  double solutions_per_second = 0;
  double speedup = 0;
  std::optional<Bounds> speedup_bounds;  // none for the first row, or with too few samples
  double ideal_speedup = 0;
  double efficiency = 0;
  std::optional<double> serial_fraction;  // none for the first row, or if not from 0 to 1
  double busy_seconds = 0;                // summed over the threads
  double lost_idle = 0;                   // share of the threads' time spent without a task
  double lost_slower = 0;                 // share spent because the same tasks took longer
  double lost_waiting = 0;                // the part of lost_slower in which threads had no CPU
  double cpu_share = 0;                   // of the busy time, for which the threads had a CPU
};

// The series must rise in threads, and each must have a sample.
std::vector<Row> summarise(const std::vector<Series>& all, Count solutions);

}  // namespace nqueens::scaling
