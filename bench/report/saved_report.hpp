// Reading back what `bench -o` or `bench --json` wrote, in this release or an earlier one.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bench/report/report.hpp"

namespace nqueens::scaling {

// Room for a thousand samples on each of 256 thread counts, laid out one to a line.
inline constexpr std::size_t largest_report = 16 << 20;

// Its rows are worked out afresh from the saved samples.
struct SavedReport : ScalingReport {
  std::string file;
  std::vector<std::pair<std::string, std::string>> fields;  // all of its context, as text
};

// Throws std::invalid_argument, naming the file and what is wrong with it. Fields that it does not
// know are no error, so a later release's reports can be read too.
SavedReport parse_report(std::string_view bytes, const std::string& file);

}  // namespace nqueens::scaling
