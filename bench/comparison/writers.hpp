// A comparison as a table, as JSON and as a chart.
#pragma once

#include <optional>
#include <string>

#include "bench/comparison/comparison.hpp"
#include "bench/report/chart.hpp"
#include "bench/report/text/layout.hpp"

namespace nqueens::scaling {

std::string comparison_table(const Comparison& comparison, const std::optional<Gate>& gate,
                             Style style);

std::string to_json(const Comparison& comparison, const std::optional<Gate>& gate);

// Throughput against threads, one curve a report. Speedup alone would hide which machine is faster.
Chart chart_of(const Comparison& comparison);

}  // namespace nqueens::scaling
