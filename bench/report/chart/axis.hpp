// A chart's axis: its range, and round numbers to mark along it.
#pragma once

#include <string>
#include <vector>

namespace nqueens::scaling {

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

// Logarithmic where a linear axis would crowd 1, 2 and 4 threads into a corner.
Axis threads_axis(int fewest, int most);

}  // namespace nqueens::scaling
