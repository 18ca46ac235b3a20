// A whole count in one call: plan, resume, run, record, and derive or verify the answer.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "nqueens/long_counts.hpp"
#include "parallel/checkpoint/ledger.hpp"
#include "parallel/run/progress.hpp"
#include "parallel/run/runner.hpp"

namespace nqueens {

inline bool is_in_shard(TaskId task, const Shard& shard) {
  const TaskId part = task % shard.count;
  return part >= shard.index && part - shard.index < shard.parts;
}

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
  std::string label = {};  // empty: the host's name
  std::stop_token stop = {};
  ProgressSink progress = {};  // as each stage starts and ends, and up to ten times a second
  NoticeSink notice = {};
  Distributor distribute = {};
};

// A stop request gives an outcome, not an exception. Throws std::invalid_argument for bad settings
// or a checkpoint that is refused, ResourceError, and VerificationError.
CountOutcome run_count(const Problem& problem, const CountSettings& settings);

// What run_count checks before it starts. Throws std::invalid_argument.
void validate_count(const Problem& problem, const CountSettings& settings);

// The outcome of a count whose tasks ran elsewhere. It checks the total, and applies `unique` and
// `verify`.
CountOutcome outcome_of(const checkpoint::Ledger& ledger, const CountSettings& settings);

}  // namespace nqueens
