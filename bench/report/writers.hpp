// A report for people: its facts in words, its charts, and the whole as text or as a page.
#pragma once

#include <string>
#include <vector>

#include "bench/report/document.hpp"
#include "bench/report/report.hpp"

namespace nqueens::scaling {

// Facts about the machine and the run (facts.cpp).

// The user's label, or else the CPU.
std::string machine_name(const Setup& setup);
std::string cpu_name(const Setup& setup);

// What `nqueens info` prints.
Facts info_facts(const Context& context);

// On a terminal, warnings go to standard error. A report that is saved or pasted would lose them,
// so it is written `with_warnings`.
Facts report_facts(const ScalingReport& report, bool with_warnings);
Facts report_facts(const StressReport& report, bool with_warnings);

// Charts (plots.cpp). Each has the name of the machine in its title.

// These three need rows.
Chart speedup_chart(const ScalingReport& report);
Chart efficiency_chart(const ScalingReport& report);
Chart lost_time_chart(const ScalingReport& report);

// The report must have a timeline.
Chart timeline_chart(const ScalingReport& report);

// A bar for a score, with an error bar from its lowest sample to its highest.
Lane score_lane(const std::string& label, const Score& score, Colour colour);

// Each lane must be one bar from 0. The longest comes first.
Chart bar_chart(std::string title, std::string axis_label, std::vector<Lane> lanes);

// For --svg: the speedup, or the scores of a report that has no rows. The caption has the facts.
Chart chart_of(const ScalingReport& report);

// Throughput against time. There must be an interval.
Chart chart_of(const StressReport& report);

// Whole reports (text.cpp).

std::string to_text(const ScalingReport& report, Style style);

// Adds all of one report to a longer document, under headings of this level.
void add_report(Document& document, const ScalingReport& report, int level);

// A stress test is printed piece by piece, as it goes. Only its page is written all at once.
std::string stress_heading(const StressReport& report, Style style);
std::string stress_line(const Interval& interval, Style style);
std::string stress_summary(const StressReport& report, Style style);
std::string stress_page(const StressReport& report);

}  // namespace nqueens::scaling
