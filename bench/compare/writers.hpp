// A comparison as text, as JSON and as charts.
#pragma once

#include <string>
#include <vector>

#include "bench/compare/comparison.hpp"
#include "bench/report/chart.hpp"

namespace nqueens::scaling {

// A page has bars of the machines before the tables, and each report in full after them.
std::string to_text(const Comparison& comparison, Style style);

std::string to_json(const Comparison& comparison);

// For --svg. If all reports are in the table by threads, this is their throughput, with one curve
// for each report: speedup alone would hide which machine is faster. If not, it is their ranking.
Chart chart_of(const Comparison& comparison);

// The parts of a page.

// Those who read a published page do not have the files. So a report without a label is renamed
// after its CPU, and keeps its file's name only if another report has the same CPU.
Comparison named_by_machine(Comparison comparison);

// Such as "laptop and server", or "laptop and 2 others".
std::string machines_in_words(const Comparison& comparison);

// Bars of both scores, or of the best throughput if the reports have no scores.
std::vector<Chart> bar_charts(const Comparison& comparison);

// There must be a table by threads.
Chart throughput_chart(const Comparison& comparison);

}  // namespace nqueens::scaling
