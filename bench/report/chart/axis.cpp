#include "bench/report/chart/axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace nqueens::scaling {
namespace {

constexpr double most_steps = 10;

double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

// Two different whole numbers round the range. Rounding errors must not add a step.
std::pair<int, int> enclosing(double least, double most) {
  const int first = static_cast<int>(std::floor(least + 1e-9));
  return {first, std::max(first + 1, static_cast<int>(std::ceil(most - 1e-9)))};
}

Tick tick_at(double value) { return {value, fmt::format("{:.7g}", value)}; }

}  // namespace

double Axis::position(double value) const {
  const auto scaled = [&](double x) { return logarithmic ? std::log(x) : x; };
  const double start = scaled(ticks.front().value);
  return (scaled(value) - start) / (scaled(ticks.back().value) - start);
}

Axis linear_axis(std::string label, double least, double most, double least_step) {
  const double step =
      round_step(std::max(most > least ? (most - least) / most_steps : 1, least_step));
  Axis axis{std::move(label), false, {}};
  const auto [first, last] = enclosing(least / step, most / step);
  for (int i = first; i <= last; ++i) axis.ticks.push_back(tick_at(i * step));
  return axis;
}

Axis logarithmic_axis(std::string label, double least, double most, double base) {
  Axis axis{std::move(label), true, {}};
  const auto [first, last] =
      enclosing(std::log(least) / std::log(base), std::log(most) / std::log(base));
  for (int i = first; i <= last; ++i) axis.ticks.push_back(tick_at(std::pow(base, i)));
  return axis;
}

Axis threads_axis(int fewest, int most) {
  return most > 16 * fewest ? logarithmic_axis("Threads (log scale)", fewest, most, 2)
                            : linear_axis("Threads", 0, most, 1);
}

}  // namespace nqueens::scaling
