// Figures in words, for every command.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace nqueens {

// "1 core", "2 cores"
std::string counted(std::uint64_t count, std::string_view noun);

// A rough time, as in a forecast: "0.25 s", "42 s", "3 min 05 s", "2 h 10 min", "12 days" or
// "3.1 years".
std::string format_duration(double seconds);

// A measured time. It has three digits if it is under a minute: "250 ms", "41.7 s".
std::string format_seconds(double seconds);

// A whole number, unless that would leave fewer than three digits: "1540", "78.5".
std::string three_digits(double value);

// Three significant digits: "59.1 M".
std::string format_rate(double per_second);

// "0.3%", and never "-0.0%".
std::string format_percent(double fraction);

}  // namespace nqueens
