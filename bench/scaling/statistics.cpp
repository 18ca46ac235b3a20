#include "bench/scaling/statistics.hpp"

#include <algorithm>

namespace nqueens::scaling {
namespace {

Row summarise_alone(const Series& series, Count solutions) {
  Row row;
  row.threads = row.threads_ran = series.threads;
  std::vector<double> busy_threads;
  std::vector<double> cpu_shares;
  for (const Sample& sample : series.samples) {
    row.samples.push_back(sample.seconds);
    row.threads_ran = std::min(row.threads_ran, sample.threads_ran);
    busy_threads.push_back(sample.busy_seconds / sample.seconds);
    cpu_shares.push_back(sample.cpu_share());
  }
  row.median_seconds = median(row.samples);
  row.spread = spread_of(row.samples);
  row.solutions_per_second = static_cast<double>(solutions) / row.median_seconds;
  row.busy_seconds = median(busy_threads) * row.median_seconds;
  row.cpu_share = median(cpu_shares);
  return row;
}

double thread_seconds(const Row& row) { return row.threads * row.median_seconds; }
double waiting_seconds(const Row& row) { return row.busy_seconds * (1 - row.cpu_share); }

// A run pays for threads × seconds, each of them busy or idle. Ideal scaling pays what the baseline
// did, so any more is either more busy time for the same tasks or more idle time.
void compare(Row& row, const Row& baseline) {
  row.speedup = baseline.median_seconds / row.median_seconds;
  row.ideal_speedup = static_cast<double>(row.threads) / baseline.threads;
  row.efficiency = row.speedup / row.ideal_speedup;
  if (row.threads == baseline.threads) return;
  row.speedup_bounds = speed_ratio(baseline.samples, row.samples).bounds;

  // More threads that are slower than fewer, or faster than the ideal, do not follow Amdahl's law.
  const double serial = serial_fraction(row.speedup, row.ideal_speedup);
  if (serial >= 0 && serial <= 1) row.serial_fraction = serial;

  // Noise can make one part of a loss seem negative, and the other part more than the whole.
  const auto part_of = [&](double whole, double extra_seconds) {
    return std::min(std::max(extra_seconds / thread_seconds(row), 0.0), whole);
  };
  const double lost = 1 - row.efficiency;
  row.lost_slower = part_of(lost, row.busy_seconds - baseline.busy_seconds);
  row.lost_idle = lost - row.lost_slower;
  row.lost_waiting =
      part_of(std::max(row.lost_slower, 0.0), waiting_seconds(row) - waiting_seconds(baseline));
}

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double spread_of(const std::vector<double>& values) {
  const auto [least, most] = std::ranges::minmax(values);
  return (most - least) / median(values);
}

double serial_fraction(double speedup, double times_the_threads) {
  return (1 / speedup - 1 / times_the_threads) / (1 - 1 / times_the_threads);
}

std::vector<Row> summarise(const std::vector<Series>& all, Count solutions) {
  std::vector<Row> rows;
  for (const Series& series : all) {
    rows.push_back(summarise_alone(series, solutions));
    compare(rows.back(), rows.front());
  }
  return rows;
}

}  // namespace nqueens::scaling
