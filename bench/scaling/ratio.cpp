// Timings have a long tail: one disturbed run can take twice as long. Student's t would let that
// run widen the interval both ways, and hide a slowdown that every sample shows. So the interval
// comes from ranks (Hodges and Lehmann's, from the Mann-Whitney test): divide every baseline time
// by every other time, and drop the most extreme ratios. With five samples a side there are 25
// ratios, and the interval runs from the third lowest to the third highest.
#include "bench/scaling/ratio.hpp"

#include <algorithm>
#include <cmath>

#include "bench/scaling/statistics.hpp"

namespace nqueens::scaling {
namespace {

// The Mann-Whitney test's critical value at 5%, two-sided, by its normal approximation.
std::size_t ratios_to_drop(std::size_t samples, std::size_t other_samples) {
  const auto pairs = static_cast<double>(samples * other_samples);
  const double deviation = std::sqrt(pairs * static_cast<double>(samples + other_samples + 1) / 12);
  return static_cast<std::size_t>(std::max(pairs / 2 - 0.5 - 1.96 * deviation, 0.0));
}

}  // namespace

Verdict SpeedRatio::verdict() const {
  if (!bounds) return Verdict::unknown;
  if (bounds->low > 1) return Verdict::faster;
  return bounds->high < 1 ? Verdict::slower : Verdict::within_noise;
}

SpeedRatio speed_ratio(const std::vector<double>& baseline, const std::vector<double>& other) {
  const double value = median(baseline) / median(other);
  if (std::min(baseline.size(), other.size()) < least_samples_for_noise) return {value, {}};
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

}  // namespace nqueens::scaling
