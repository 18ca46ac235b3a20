// The fixed job that every run repeats, and its known answer.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/plan.hpp"

namespace nqueens::scaling {

inline constexpr int min_workload_size = 4;

// The largest n with a published total to check against.
int max_workload_size();

// A size that takes seconds on one core.
int default_workload_size(Engine engine);

struct Workload {
  int n = 0;
  Engine engine = Engine::dfs;  // never automatic
  int version = 0;              // the plan's: equal versions have the same tasks
  TaskId tasks = 0;
  Count solutions;
  WorkerSettings worker;         // the same on any number of threads
  bool short_of_memory = false;  // so the engine takes its slower paths

  // A plan may keep a cache, so each run has a new one.
  std::function<std::unique_ptr<Plan>()> new_plan;

  // "dfs-17-v1"
  [[nodiscard]] std::string name() const;

  // Throws VerificationError unless the total is the published one.
  void check(Count total, int threads) const;
};

// Throws std::invalid_argument if n has no published total, and ResourceError if the process cannot
// have `most_threads` workers at once.
Workload make_workload(int n, Engine engine, Simd simd, int most_threads);

}  // namespace nqueens::scaling
