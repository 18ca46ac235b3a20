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
  setup.context.version = "2.0.0";
  setup.workload = {"dfs-17-v1", "dfs", 17, 5000, 8000, "scalar"};
  return {setup, summarise(all, setup.workload.solutions)};
}

// Five samples that lie within 1% of each score.
inline Scores scores_of(double one_thread, double all_threads, int threads) {
  const auto score = [](double value, int on_threads) {
    return Score{
        value, {0.99 * value, 0.995 * value, value, 1.005 * value, 1.01 * value}, on_threads};
  };
  return {"dfs-score-1", 20, score(one_thread, 1), score(all_threads, threads)};
}

}  // namespace nqueens::scaling::test
