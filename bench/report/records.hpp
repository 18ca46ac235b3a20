// Reports for programs: writing them as JSON or CSV, and reading the JSON back.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "bench/report/report.hpp"
#include "text/layout.hpp"

namespace nqueens::scaling {

// JSON is one line.
std::string to_json(const Context& context);
std::string to_json(const ScalingReport& report);
std::string to_json(const StressReport& report);

// CSV has the same fields under the same names. Every row repeats the context, so that the rows of
// several machines can share a sheet.
std::string to_csv(const ScalingReport& report);

// A stress test is written as it goes, so only its last row has the outcome. If the test ends
// early, the outcome gets a row of its own, with no interval.
std::string csv_header(const StressReport& report);
std::string csv_row(const StressReport& report, const Interval& interval);
std::string csv_last_row(const StressReport& report);

// The name and value of each field of a report's "context", as text.
Facts context_fields(const Setup& setup);

// Room for a thousand samples on each of 256 thread counts, laid out one to a line.
inline constexpr std::size_t largest_report = 16 << 20;

struct SavedReport : ScalingReport {
  std::string file;
  std::string name;  // what a comparison calls it
};

// Reads a report of any release, and works out its rows afresh from the saved samples. Unknown
// fields are passed over. Throws std::invalid_argument, naming the file and what is wrong with it.
SavedReport parse_report(std::string_view bytes, const std::string& file);

}  // namespace nqueens::scaling
