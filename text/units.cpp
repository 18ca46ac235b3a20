#include "text/units.hpp"

#include <fmt/format.h>

#include <cmath>
#include <initializer_list>

namespace nqueens {
namespace {

// `value` is in the first unit, and each unit is a thousand times the one before.
std::string with_unit(double value, std::initializer_list<std::string_view> units) {
  const auto* unit = units.begin();
  for (; value >= 999.5 && unit + 1 != units.end(); ++unit) value /= 1000;
  return three_digits(value).append(*unit);
}

}  // namespace

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string format_duration(double seconds) {
  constexpr double day = 86400;
  if (seconds < 0.001) return "under 1 ms";
  if (seconds < 9.95) return fmt::format("{:.2g} s", seconds);
  if (seconds < 59.5) return fmt::format("{:.0f} s", seconds);
  if (seconds >= 730 * day) return fmt::format("{:.1f} years", seconds / (365.25 * day));
  if (seconds >= 10 * day) return fmt::format("{:.0f} days", seconds / day);
  if (seconds >= 2 * day) return fmt::format("{:.1f} days", seconds / day);
  const long whole = std::lround(seconds);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string format_seconds(double seconds) {
  return seconds < 59.95 ? with_unit(seconds * 1e6, {" us", " ms", " s"})
                         : format_duration(seconds);
}

std::string three_digits(double value) {
  return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : (value < 99.95 ? 1 : 0));
}

std::string format_rate(double per_second) {
  return with_unit(per_second, {"", " k", " M", " G", " T", " P"});
}

std::string format_percent(double fraction) {
  return fmt::format("{:.1f}%", std::abs(fraction) < 0.0005 ? 0 : 100 * fraction);
}

}  // namespace nqueens
