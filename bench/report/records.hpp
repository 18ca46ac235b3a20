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
std::string to_csv(const StressReport& report);

}  // namespace nqueens::scaling
