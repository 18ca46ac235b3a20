#include "bench/scaling/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace nqueens::scaling {
namespace {

// The Mann-Whitney test's critical value at 5%, two-sided, by its normal approximation.
std::size_t ratios_to_drop(std::size_t samples, std::size_t other_samples) {
  const auto pairs = static_cast<double>(samples * other_samples);
  const double deviation = std::sqrt(pairs * static_cast<double>(samples + other_samples + 1) / 12);
  return static_cast<std::size_t>(std::max(pairs / 2 - 0.5 - 1.96 * deviation, 0.0));
}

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

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double spread_of(const std::vector<double>& values) {
  const auto [least, most] = std::ranges::minmax(values);
  return (most - least) / median(values);
}

Verdict SpeedRatio::verdict() const {
  if (!bounds) return Verdict::unknown;
  if (bounds->low > 1) return Verdict::faster;
  return bounds->high < 1 ? Verdict::slower : Verdict::within_noise;
}

// Timings have a long tail: one disturbed run can take twice as long. Student's t would let that
// run widen the interval both ways, and hide a slowdown that every sample shows. So the interval
// comes from ranks (Hodges and Lehmann's, from the Mann-Whitney test): divide every baseline time
// by every other time, and drop the most extreme ratios. With five samples a side there are 25
// ratios, and the interval runs from the third lowest to the third highest.
SpeedRatio speed_ratio(const std::vector<double>& baseline, const std::vector<double>& other) {
  const double value = median(baseline) / median(other);
  if (std::min(std::ssize(baseline), std::ssize(other)) < least_samples_for_noise)
    return {value, {}};
  std::vector<double> ratios;
  for (const double before : baseline) {
    for (const double after : other) ratios.push_back(before / after);
  }
  const auto ranked = [&](std::size_t place) {
    const auto found = ratios.begin() + static_cast<std::ptrdiff_t>(place);
    std::ranges::nth_element(ratios, found);
    return *found;
  };
  const std::size_t dropped = ratios_to_drop(baseline.size(), other.size());
  return {value, Bounds{std::min(value, ranked(dropped)),
                        std::max(value, ranked(ratios.size() - 1 - dropped))}};
}

double serial_fraction(double speedup, double ideal_speedup) {
  return (1 / speedup - 1 / ideal_speedup) / (1 - 1 / ideal_speedup);
}

// A run costs threads × seconds, and each of those seconds is either busy or idle. With ideal
// scaling it would cost what the baseline did. Any extra cost is therefore more busy time for the
// same tasks, or more idle time.
Row measured_against(Row row, const Row& baseline) {
  row.speedup = baseline.median_seconds / row.median_seconds;
  row.ideal_speedup = static_cast<double>(row.threads) / baseline.threads;
  row.efficiency = row.speedup / row.ideal_speedup;
  if (row.threads == baseline.threads) return row;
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
  return row;
}

std::vector<Row> summarise(const std::vector<Series>& all, Count solutions) {
  std::vector<Row> rows;
  for (const Series& series : all) {
    rows.push_back(summarise_alone(series, solutions));
    rows.back() = measured_against(rows.back(), rows.front());
  }
  return rows;
}

double simulated_balance(const std::vector<double>& task_seconds, int threads) {
  std::vector<double> free_at(threads);
  for (const double seconds : task_seconds) *std::ranges::min_element(free_at) += seconds;
  const double busy = std::accumulate(free_at.begin(), free_at.end(), 0.0);
  return busy > 0 ? busy / (threads * std::ranges::max(free_at)) : 1;
}

}  // namespace nqueens::scaling
