// Figures and context in words, shared by the tables and the charts.
#pragma once

#include <string>
#include <string_view>

#include "bench/report/layout.hpp"
#include "bench/report/report.hpp"

namespace nqueens::scaling {

// "1 core", "2 cores"
std::string counted(std::uint64_t count, std::string_view noun);

// Three significant digits: "1.62 s", "812 ms"; "59.1 M".
std::string format_seconds(double seconds);
std::string format_rate(double per_second);

// "0.3%", and never "-0.0%".
std::string format_percent(double fraction);

// Why an interval fell short: "load", "throttling", "both", or "" if it did not.
std::string cause_of(const Interval& interval);

// Each value is printable.
Facts machine_facts(const Context& context);

// The machine's facts, with the workload's before them.
Facts setup_facts(const Setup& setup);

}  // namespace nqueens::scaling
