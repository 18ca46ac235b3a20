// A comparison as tables, as JSON, as charts and as a page.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/report/chart/chart.hpp"
#include "bench/report/compare/gate.hpp"
#include "text/layout.hpp"

namespace nqueens::scaling {

std::string comparison_table(const Comparison& comparison, const std::optional<Gate>& gate,
                             Style style);

std::string to_json(const Comparison& comparison, const std::optional<Gate>& gate);

// For --svg. If all reports are in the table by threads, it is their throughput, one curve a
// report: speedup alone would hide which machine is faster. If not, it is their ranking.
Chart chart_of(const Comparison& comparison);

// Bars of the machines, then the tables, then each report in full.
std::string to_html(const Comparison& comparison, const std::optional<Gate>& gate);

}  // namespace nqueens::scaling
