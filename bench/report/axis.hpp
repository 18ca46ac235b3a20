// A chart's axis: its range, and round numbers to mark along it.
#pragma once

#include <string>
#include <vector>

namespace nqueens::scaling {

// Beyond this ratio of thread counts, linear axes would crowd 1, 2 and 4 into a corner.
inline constexpr double most_linear_ratio = 16;

struct Tick {
  double value;
  std::string text;
};

struct Axis {
  std::string label;
  bool logarithmic = false;
  std::vector<Tick> ticks;  // at least two, rising; the first and last are the axis's ends

  // 0 at the first tick and 1 at the last.
  [[nodiscard]] double position(double value) const;
};

// Each covers `least` to `most`. Steps are 1, 2 or 5 times a power of ten, and at least
// `least_step`.
Axis linear_axis(std::string label, double least, double most, double least_step = 0);

// A tick at each power of `base`. Both bounds must be positive.
Axis logarithmic_axis(std::string label, double least, double most, double base);

}  // namespace nqueens::scaling
