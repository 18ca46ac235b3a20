// A report as one HTML page, which loads no other file and runs no script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bench/report/chart/chart.hpp"
#include "bench/report/report.hpp"

namespace nqueens::scaling {

std::string to_html(const ScalingReport& report);
std::string to_html(const StressReport& report);

// The parts that the page of a comparison is also made of.

// `title` is text, and `body` is HTML.
std::string html_page(std::string_view title, std::string_view body);
std::string html_heading(int level, std::string_view text);

// Side by side where there is room.
std::string html_charts(const std::vector<Chart>& charts);

// All of one report, under headings of this level.
std::string html_sections(const ScalingReport& report, int level);

}  // namespace nqueens::scaling
