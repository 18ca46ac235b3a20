// Figures in words, for every command.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace nqueens {

// "1 core", "2 cores"
std::string counted(std::uint64_t count, std::string_view noun);

// Times under a minute are `rough` in a forecast ("0.25 s", "42 s"), and have three digits when
// they are `measured` ("250 ms", "41.7 s"). Longer ones are "3 min 05 s", "2 h 10 min", "12 days"
// or "3.1 years".
enum class Precision { rough, measured };
std::string format_duration(double seconds, Precision precision = Precision::rough);

// Three significant digits: "59.1 M".
std::string format_rate(double per_second);

// "0.3%", and never "-0.0%".
std::string format_percent(double fraction);

}  // namespace nqueens
