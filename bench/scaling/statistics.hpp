// From timed runs to the figures of a report.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "nqueens/count.hpp"

namespace nqueens::scaling {

// One timed run.
struct Sample {
  double seconds = 0;       // from the start to the last result
  double busy_seconds = 0;  // spent in tasks and in setting up for them, summed over the threads
  double cpu_seconds = 0;   // the part of `busy_seconds` in which the threads had a CPU
  int threads_ran = 0;      // the threads that finished at least one task

  [[nodiscard]] double cpu_share() const {
    return cpu_seconds < busy_seconds ? cpu_seconds / busy_seconds : 1;
  }
};

// All runs on one number of threads, in the order in which they were taken.
struct Series {
  int threads;
  std::vector<Sample> samples;
};

// There must be at least one value.
double median(std::vector<double> values);

// The largest value minus the smallest, divided by the median.
double spread_of(const std::vector<double>& values);

// Fewer samples than this say nothing about their noise.
inline constexpr int least_samples_for_noise = 3;

struct Bounds {
  double low;
  double high;
};

enum class Verdict { faster, slower, within_noise, unknown };

struct SpeedRatio {
  double value;                  // the ratio of the medians; above 1 is faster than the baseline
  std::optional<Bounds> bounds;  // a 95% interval, or 90% with three samples a side

  [[nodiscard]] Verdict verdict() const;
};

// How much faster the `other` times are than the `baseline` times. Neither list may be empty.
SpeedRatio speed_ratio(const std::vector<double>& baseline, const std::vector<double>& other);

// The Karp-Flatt metric: the share of the work that would be serial, if Amdahl's law alone
// explained why the speedup is below the ideal.
double serial_fraction(double speedup, double ideal_speedup);

// A row of the scaling table. Speedup and losses are measured against the first row.
struct Row {
  int threads = 0;
  int threads_ran = 0;  // the fewest in any sample
  std::vector<double> samples;
  double median_seconds = 0;
  double spread = 0;
  double solutions_per_second = 0;
  double busy_seconds = 0;  // as in Sample, for a run of the median length
  double cpu_share = 0;

  double speedup = 0;
  std::optional<Bounds> speedup_bounds;  // none for the first row, or with too few samples
  double ideal_speedup = 0;
  double efficiency = 0;
  std::optional<double> serial_fraction;  // none for the first row, or if not from 0 to 1

  // Shares of the threads' time: efficiency + lost_idle + lost_slower = 1. Above 100% efficiency
  // the tasks ran faster than in the first row, so lost_slower is negative.
  double lost_idle = 0;     // threads had no task
  double lost_slower = 0;   // the same tasks took longer
  double lost_waiting = 0;  // the part of lost_slower in which threads waited for a CPU
};

// Works out a row's speedup, efficiency and losses against `baseline`.
Row measured_against(Row row, const Row& baseline);

// The series must rise in threads, and each must have a sample.
std::vector<Row> summarise(const std::vector<Series>& all, Count solutions);

// Simulates handing out tasks of these lengths, in order, to whichever thread comes free first.
// Returns the share of the threads' time that is busy. Contention for caches is left out.
double simulated_balance(const std::vector<double>& task_seconds, int threads);

}  // namespace nqueens::scaling
