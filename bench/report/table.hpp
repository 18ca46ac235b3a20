// Reports for people, aligned for a terminal or as Markdown.
#pragma once

#include <string>

#include "bench/report/report.hpp"
#include "bench/report/text/layout.hpp"

namespace nqueens::scaling {

std::string info_table(const Context& context);
std::string scaling_table(const ScalingReport& report, Style style = Style::terminal);

// A stress test is printed as it goes.
std::string stress_heading(const StressReport& report, Style style = Style::terminal);
std::string stress_line(const Interval& interval, Style style = Style::terminal);
std::string stress_summary(const StressReport& report);

}  // namespace nqueens::scaling
