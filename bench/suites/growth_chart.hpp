// `--chart`: CPU time against n, with a line for each counter that ran on one thread.
#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <string>
#include <vector>

namespace nqueens::suites {

// The usual table goes to standard error, which leaves standard output for the picture.
class GrowthChart final : public benchmark::ConsoleReporter {
 public:
  GrowthChart();

  void ReportRuns(const std::vector<Run>& runs) override;

  [[nodiscard]] bool is_empty() const { return seconds_.empty(); }
  [[nodiscard]] std::string svg() const;

 private:
  std::map<std::string, std::map<int, double>> seconds_;  // by counter and n; the best of repeats
};

}  // namespace nqueens::suites
