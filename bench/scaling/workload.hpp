// The fixed job that every run repeats, and its known answer.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "core/plan.hpp"
#include "parallel/run/runner.hpp"

namespace nqueens::scaling {

inline constexpr int min_workload_size = 4;

// The largest n with a published total to check against.
int max_workload_size();

// A size that takes seconds on one core.
int default_workload_size(Engine engine);

// Roughly how long a count takes on one thread of a fast CPU. It is a fixed formula, not a timing.
double reference_seconds(Engine engine, int n);

// The three parts of a name such as "join-20-v1". They fix the tasks, in every release.
struct WorkloadName {
  Engine engine = Engine::dfs;
  int n = 0;
  int version = 1;  // of the plan; the default is the first, so that old reports still compare

  [[nodiscard]] std::string name() const;
};

// Throws std::invalid_argument, with an example.
WorkloadName parse_workload_name(std::string_view text);

struct Workload : WorkloadName {
  TaskId tasks = 0;
  Count solutions = 0;           // the published total
  WorkerSettings worker = {};    // the same on any number of threads
  bool short_of_memory = false;  // if so, the engine takes its slower paths
  int most_threads = 1;          // how many the process can have at work at once
  std::string shortfall = {};    // why that is fewer than were asked for; empty if it is not

  // A plan may keep a cache, so each run has a new one.
  std::function<std::unique_ptr<Plan>()> new_plan = {};

  // Throws VerificationError unless the task gave the value that it is known to have.
  void check(const TaskResult& result, Count known) const;
};

// Throws std::invalid_argument if there is no such workload, and ResourceError if not even one
// thread has the memory for it.
Workload make_workload(const WorkloadName& name, Simd simd, int most_threads);

}  // namespace nqueens::scaling
