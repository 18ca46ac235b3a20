// Reading back what `bench -o` or `bench --json` wrote, in this release or an earlier one.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nqueens::scaling {

// Room for a thousand samples on each of 256 thread counts, laid out one to a line.
inline constexpr std::size_t largest_report = 16 << 20;

struct SavedRow {
  std::vector<double> samples;  // seconds, each positive; at least one
  int threads_ran = 0;
};

struct SavedReport {
  std::string file;
  std::string label;  // empty if it has none
  std::string workload;
  std::uint64_t tasks = 0;
  double solutions = 0;
  std::string release;
  std::string cpu;
  std::vector<std::pair<std::string, std::string>> context;  // every field, as text
  std::map<int, SavedRow> rows;                              // by threads; at least one
  std::vector<std::string> warnings;
};

// Throws std::invalid_argument, naming the file and what is wrong with it. Fields that it does not
// know are no error, so a later release's reports can be read too.
SavedReport parse_report(std::string_view bytes, const std::string& file);

}  // namespace nqueens::scaling
