// Reports for people, aligned for a terminal.
#pragma once

#include <string>

#include "bench/report/report.hpp"

namespace nqueens::scaling {

std::string info_table(const Context& context);
std::string scaling_table(const ScalingReport& report);

// A stress test is printed as it goes.
std::string stress_heading(const StressReport& report);
std::string stress_line(const Interval& interval);
std::string stress_summary(const StressReport& report);

}  // namespace nqueens::scaling
