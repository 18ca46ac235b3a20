// The line between an engine and everything that runs one. Threads, progress, checkpoints, shards
// and MPI see only numbered tasks whose exact values add up to the answer.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "core/problem.hpp"
#include "core/simd/target.hpp"
#include "core/stop.hpp"
#include "core/stopwatch.hpp"
#include "nqueens/count.hpp"
#include "nqueens/engine.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {

using TaskId = std::uint32_t;

// The part of the sum that a task stands for, in the engine's own terms:
//   dfs   {case, the column of row 0, the column of row 1, ...}
//   join  version 1: {k, first a, last a + 1, first b, last b + 1}
//         version 2: {k, b, first a, last a + 1, first turn, last turn + 1}
using Piece = std::vector<std::uint32_t>;

// Bytes for each worker, its share of any common cache included.
struct MemoryNeed {
  std::uint64_t minimum;    // with less, a worker cannot run
  std::uint64_t preferred;  // with less, it takes slower paths; it never takes more
};

struct WorkerSettings {
  Simd simd = Simd::best();
  std::uint64_t memory = std::numeric_limits<std::uint64_t>::max();

  // For checking a value: reach it with vectors, but by another route than the usual one.
  bool second_opinion = false;
};

// One thread's scratch memory. A task's value never depends on the settings.
class Worker {
 public:
  virtual ~Worker() = default;

  // Throws Cancelled within moments of a stop request.
  virtual Count run(TaskId task, const std::stop_token& stop) = 0;

  // The seconds that `run` would take. Where that is much more than `budget` seconds, the worker
  // times parts of the task, which the seed picks, and scales them up.
  virtual double sample_seconds(TaskId task, double /*budget*/, std::uint64_t /*seed*/,
                                const std::stop_token& stop) {
    const Stopwatch clock;
    run(task, stop);
    return clock.seconds();
  }
};

// Safe to use from many threads at once. It must outlive its workers.
class Plan {
 public:
  explicit Plan(const Problem& problem) : problem_(problem) {}
  virtual ~Plan() = default;

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] virtual Engine engine() const = 0;

  // Problem, engine and version fix each task's number, piece and value for ever, on any machine.
  [[nodiscard]] virtual int version() const = 0;

  // Tasks are numbered in the order in which they should start, the heaviest first. Neighbours are
  // alike, so every K-th task is a fair K-th of the work, and they share what a worker has cached.
  [[nodiscard]] virtual TaskId task_count() const = 0;
  [[nodiscard]] virtual Piece piece(TaskId task) const = 0;

  // Rough seconds on one core with vectors. Only the ratios between tasks can be relied on.
  [[nodiscard]] virtual double cost(TaskId task) const = 0;
  [[nodiscard]] virtual double total_cost() const = 0;

  [[nodiscard]] virtual MemoryNeed memory() const = 0;

  // Throws VerificationError if the chosen kernel fails its check against the plain one.
  [[nodiscard]] virtual std::unique_ptr<Worker> make_worker(const WorkerSettings&) const = 0;

 private:
  Problem problem_;
};

struct PlanOptions {
  std::optional<int> version = {};  // as a checkpoint names it; none: the fastest for the problem
  std::stop_token stop = {};        // planning throws Cancelled on request
};

}  // namespace nqueens
