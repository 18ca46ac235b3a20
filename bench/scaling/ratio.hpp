// How much faster one set of timings is than another, and how sure that is.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace nqueens::scaling {

// With fewer on either side, the samples say nothing of their noise.
inline constexpr std::size_t least_samples_for_noise = 3;

struct Bounds {
  double low;
  double high;
};

enum class Verdict { faster, slower, within_noise, unknown };

struct SpeedRatio {
  double value;                  // of the medians; above 1 is faster than the baseline
  std::optional<Bounds> bounds;  // 95% sure, or with three samples a side 90%

  [[nodiscard]] Verdict verdict() const;
};

// Each holds at least one time.
SpeedRatio speed_ratio(const std::vector<double>& baseline, const std::vector<double>& other);

}  // namespace nqueens::scaling
