// A whole count in one call: plan, resume, run, record, and derive or verify the answer.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>

#include "parallel/checkpoint/ledger.hpp"
#include "parallel/progress.hpp"
#include "parallel/runner.hpp"

namespace nqueens {

// The tasks whose number leaves `index` when divided by `count`.
struct Shard {
  TaskId index = 0;
  TaskId count = 1;
};

// Stands in for run_tasks, to spread the tasks over machines. It adds the threads that it enlists
// to `threads`.
using Distributor = std::function<bool(const Plan&, const Resources&, const TaskSource&,
                                       const ResultSink&, const std::stop_token&, int& threads)>;

// The callbacks are never called concurrently, and what they throw passes to the caller.
struct CountSettings {
  Engine engine = Engine::automatic;  // with automatic, an existing checkpoint decides
  int threads = 0;                    // 0: all that are available
  std::uint64_t memory = 0;           // bytes; 0: most of what is free
  Simd simd = Simd::best();
  bool unique = false;                    // count classes; needs a plain problem and no shard
  bool verify = false;                    // see verify.hpp; what was checked goes to `notice`
  std::filesystem::path checkpoint = {};  // empty: none
  std::optional<Shard> shard = {};
  std::stop_token stop = {};
  ProgressSink progress = {};  // as each stage starts and ends, and up to ten times a second
  NoticeSink notice = {};
  Distributor distribute = {};
};

struct CountOutcome {
  bool complete = false;  // `sum` is the answer: never after a stop, and never for a shard
  bool stopped = false;   // a stop request cut the work short
  Count sum;              // unless complete, the plain sum of the finished tasks
  std::uint64_t tasks_done = 0;
  std::uint64_t tasks = 0;  // of the shard, if there is one
  double seconds = 0;       // with those of earlier runs on the checkpoint, without verifying
  Engine engine = Engine::dfs;
  int threads = 1;
  Simd simd;
};

// A stop request gives an outcome, not an exception. Throws std::invalid_argument for bad settings
// or a checkpoint that is refused, ResourceError, and VerificationError.
CountOutcome run_count(const Problem& problem, const CountSettings& settings);

// What run_count checks before it starts. Throws std::invalid_argument.
void validate_count(const Problem& problem, const CountSettings& settings);

// The outcome of a count whose tasks ran elsewhere. It applies `unique` and `verify`.
CountOutcome outcome_of(const checkpoint::Ledger& ledger, const CountSettings& settings);

}  // namespace nqueens
