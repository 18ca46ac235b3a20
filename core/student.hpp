// Student's t, for the intervals of estimates.
#pragma once

namespace nqueens {

// A 95% interval for the mean of `degrees` + 1 samples reaches this many standard errors each way.
// From three degrees on it is the series in 1 / degrees (Abramowitz and Stegun, 26.7.5), which is
// then within 0.004.
constexpr double students_t(double degrees) {
  if (degrees < 3) return degrees < 2 ? 12.706 : 4.303;
  const double x = 1 / degrees;
  return 1.959964 + x * (2.372272 + x * (2.822499 + x * (2.555850 + x * 1.589534)));
}

}  // namespace nqueens
