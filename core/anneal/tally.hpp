// The mean of estimates that are known by their logarithms, with its 95% confidence interval.
#pragma once

#include <cstdint>

namespace nqueens::anneal {

class Tally {
 public:
  // A natural logarithm, or minus infinity for 0.
  void add(double log_estimate);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] double log_mean() const;

  // The interval is log_mean ± this. It needs at least 16 estimates, of which two are not 0.
  [[nodiscard]] double half_width() const;

 private:
  std::uint64_t size_ = 0;
  std::uint64_t nonzero_ = 0;
  double unit_ = 0;  // the logarithm of the first that is not 0. All sums are relative to it
  double sum_ = 0;
  double sum_of_squares_ = 0;
  double sum_of_logs_ = 0;
  double sum_of_squared_logs_ = 0;
};

}  // namespace nqueens::anneal
