// Figures and context in words, shared by the tables, the charts and the page.
#pragma once

#include <string>

#include "bench/report/report.hpp"
#include "text/layout.hpp"
#include "text/units.hpp"

namespace nqueens::scaling {

// A measured time, as format_duration writes it.
std::string format_seconds(double seconds);

// A whole number, unless that would leave fewer than three digits: "1540", "78.5".
std::string format_score(double score);

// Why an interval fell short: "load", "throttling", "both", or "" if it did not.
std::string cause_of(const Interval& interval);

// The label, or else the CPU.
std::string machine_name(const Setup& setup);

Facts machine_facts(const Context& context);

// The machine's facts, with the run's. On a terminal, warnings go to standard error. Whatever is
// saved or pasted leaves that behind, so it must carry them.
Facts report_facts(const ScalingReport& report, bool with_warnings);
Facts report_facts(const StressReport& report, bool with_warnings);

// What the most threads lose against the fewest. It names only causes that this machine can have.
// Empty if there are fewer than two rows.
std::string loss_in_words(const ScalingReport& report);

std::string release_note(const Context& context);

}  // namespace nqueens::scaling
