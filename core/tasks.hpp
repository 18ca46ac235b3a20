// The line between a search and everything that runs one. Threads and progress see only numbered
// tasks, whose exact values add up to the answer.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <stop_token>

#include "core/simd/target.hpp"
#include "core/stop.hpp"
#include "core/stopwatch.hpp"
#include "nqueens/count.hpp"

namespace nqueens {

using TaskId = std::uint32_t;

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
class Tasks {
 public:
  virtual ~Tasks() = default;

  // Tasks are numbered in the order in which they should start, the heaviest first. Neighbours are
  // alike, so every K-th task is a fair K-th of the work, and they share what a worker has cached.
  [[nodiscard]] virtual TaskId task_count() const = 0;

  // Rough seconds on one core with vectors. Only the ratios between tasks can be relied on.
  [[nodiscard]] virtual double cost(TaskId task) const = 0;
  [[nodiscard]] virtual double total_cost() const = 0;

  [[nodiscard]] virtual MemoryNeed memory() const = 0;

  // Throws VerificationError if the chosen kernel fails its check against the plain one.
  [[nodiscard]] virtual std::unique_ptr<Worker> make_worker(const WorkerSettings&) const = 0;
};

}  // namespace nqueens
