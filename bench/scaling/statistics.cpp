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
    cpu_shares.push_back(std::min(1.0, sample.cpu_seconds / sample.busy_seconds));
  }
  row.median_seconds = median(row.samples);
  const auto [fastest, slowest] = std::ranges::minmax(row.samples);
  row.spread = (slowest - fastest) / row.median_seconds;
  row.solutions_per_second = static_cast<double>(solutions) / row.median_seconds;
  row.busy_seconds = median(busy_threads) * row.median_seconds;
  row.cpu_share = median(cpu_shares);
  return row;
}

double thread_seconds(const Row& row) { return row.threads * row.median_seconds; }

// A run pays for threads × seconds, each of them busy or idle. Ideal scaling pays what the baseline
// did, so any more is either more busy time for the same tasks or more idle time.
void compare(Row& row, const Row& baseline) {
  row.speedup = baseline.median_seconds / row.median_seconds;
  row.ideal_speedup = static_cast<double>(row.threads) / baseline.threads;
  row.efficiency = row.speedup / row.ideal_speedup;
  if (row.threads == baseline.threads) return;
  row.serial_fraction = serial_fraction(row.speedup, row.ideal_speedup);
  row.lost_slower = (row.busy_seconds - baseline.busy_seconds) / thread_seconds(row);
  row.lost_idle = 1 - row.efficiency - row.lost_slower;
}

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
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
