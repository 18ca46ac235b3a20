// Dates, in the user's own time zone.
#pragma once

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>
#include <string>

namespace nqueens::cli {

// "2027-01-05 14:30"
inline std::string format_local_time(std::time_t time) {
  std::tm parts{};
  if (::localtime_r(&time, &parts) == nullptr) return "an unknown date";
  return fmt::format("{:%Y-%m-%d %H:%M}", parts);
}

// The date and time when `seconds` will have passed.
inline std::string format_time_after(double seconds) {
  constexpr double beyond_any_calendar = 1e15;
  return format_local_time(std::time(nullptr) +
                           static_cast<std::time_t>(std::min(seconds, beyond_any_calendar)));
}

}  // namespace nqueens::cli
