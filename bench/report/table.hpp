// Reports for people: aligned for a terminal, as Markdown, or as parts of a page.
#pragma once

#include <string>
#include <vector>

#include "bench/report/report.hpp"
#include "text/layout.hpp"

namespace nqueens::scaling {

std::string info_table(const Context& context);

// The whole report, and two of its parts.
std::string scaling_table(const ScalingReport& report, Style style = Style::terminal);
std::string scores_table(const Scores& scores, Style style);
std::string results_table(const std::vector<Row>& rows, Style style);

// A stress test is printed as it goes. Only a page has its table all at once.
std::string stress_heading(const StressReport& report, Style style = Style::terminal);
std::string stress_line(const Interval& interval, Style style = Style::terminal);
std::string stress_summary(const StressReport& report, Style style = Style::terminal);
Table stress_table(const std::vector<Interval>& intervals);

}  // namespace nqueens::scaling
