// Dates, in the user's own time zone or in UTC.
#pragma once

#include <algorithm>
#include <array>
#include <ctime>
#include <string>

namespace nqueens::cli {

// "2027-01-05 14:30"
inline std::string format_local_time(std::time_t time) {
  std::tm parts{};
  ::localtime_r(&time, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", &parts)};
}

// "2027-01-05T13:30:00Z"
inline std::string format_utc_time(std::time_t time) {
  std::tm parts{};
  ::gmtime_r(&time, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts)};
}

// "2027-01-05", from either of those.
inline std::string day_of(const std::string& time) {
  return time.substr(0, time.find_first_of(" T"));
}

// When that many seconds will have passed.
inline std::string format_time_after(double seconds) {
  constexpr double beyond_any_calendar = 1e15;
  return format_local_time(std::time(nullptr) +
                           static_cast<std::time_t>(std::min(seconds, beyond_any_calendar)));
}

}  // namespace nqueens::cli
