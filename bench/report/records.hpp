// Reports for programs. JSON is one line. CSV has the same fields under the same names, with the
// context repeated in every row, so that the rows of several machines can share a sheet.
#pragma once

#include <string>

#include "bench/report/report.hpp"

namespace nqueens::scaling {

std::string to_json(const Context& context);
std::string to_json(const ScalingReport& report);
std::string to_json(const StressReport& report);

std::string to_csv(const ScalingReport& report);

// A stress test is written as it goes, so only its last row has the outcome. If it ends early, that
// is a row of its own, with no interval.
std::string csv_header(const StressReport& report);
std::string csv_row(const StressReport& report, const Interval& interval);
std::string csv_last_row(const StressReport& report);

}  // namespace nqueens::scaling
