// Made-up measurements, so that no test depends on a clock.
#pragma once

#include <vector>

#include "bench/report/report.hpp"

namespace nqueens::scaling::test {

// Every thread has a CPU throughout, and is busy for that share of each run.
inline Series series_of(int threads, const std::vector<double>& times, double busy_share = 1) {
  Series series{threads, {}};
  for (const double seconds : times) {
    const double busy = threads * seconds * busy_share;
    series.samples.push_back({seconds, busy, busy, threads});
  }
  return series;
}

inline ScalingReport report_of(const std::vector<Series>& all) {
  Setup setup;
  setup.context.available_threads = all.back().threads;
  setup.context.topology.cpu_model = "Test CPU";
  setup.context.simd_targets = {"scalar"};
  setup.workload.n = 17;
  setup.workload.version = 1;
  setup.workload.tasks = 5000;
  setup.workload.solutions = 8000;
  return {setup, summarise(all, setup.workload.solutions)};
}

}  // namespace nqueens::scaling::test
