// Figures and context in words, shared by the tables and the charts.
#pragma once

#include <string>
#include <string_view>

#include "bench/report/report.hpp"
#include "bench/report/text/layout.hpp"
#include "bench/report/text/units.hpp"

namespace nqueens::scaling {

// A measured time, as format_duration writes it.
std::string format_seconds(double seconds);

// Why an interval fell short: "load", "throttling", "both", or "" if it did not.
std::string cause_of(const Interval& interval);

// Each value is printable.
Facts machine_facts(const Context& context);

// The machine's facts, with the workload's before them.
Facts setup_facts(const Setup& setup);

}  // namespace nqueens::scaling
