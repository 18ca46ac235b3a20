#include "core/anneal/tally.hpp"

#include <algorithm>
#include <cmath>

#include "core/student.hpp"

namespace nqueens::anneal {
namespace {

double sample_variance(double sum, double sum_of_squares, double size) {
  return std::max(sum_of_squares - sum * sum / size, 0.0) / (size - 1);
}

}  // namespace

void Tally::add(double log_estimate) {
  ++size_;
  if (std::isinf(log_estimate)) return;
  if (nonzero_++ == 0) unit_ = log_estimate;
  const double log = log_estimate - unit_;
  sum_ += std::exp(log);
  sum_of_squares_ += std::exp(2 * log);
  sum_of_logs_ += log;
  sum_of_squared_logs_ += log * log;
}

double Tally::log_mean() const { return unit_ + std::log(sum_ / static_cast<double>(size_)); }

// The estimates are close to log-normal. A few of them often miss the long upper tail, and then
// their own variance is too small just when their mean is. The variance of their logarithms has no
// such fault, and says what a log-normal's would be. The larger of the two is taken.
double Tally::half_width() const {
  const auto size = static_cast<double>(size_);
  const double mean = sum_ / size;
  const double as_seen = sample_variance(sum_, sum_of_squares_, size) / (mean * mean);
  const double of_logs =
      sample_variance(sum_of_logs_, sum_of_squared_logs_, static_cast<double>(nonzero_));
  const double as_log_normal = of_logs + of_logs * of_logs / 2;
  return students_t(size - 1) * std::sqrt(std::max(as_seen, as_log_normal) / size);
}

}  // namespace nqueens::anneal
