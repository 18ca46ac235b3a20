// What a count would take on this machine, from timing a random sample of its tasks.
#pragma once

#include <cstdint>
#include <span>

#include "parallel/counting.hpp"

namespace nqueens {

struct Interval {
  double expected = 0;
  double low = 0;
  double high = 0;
};

struct Estimate {
  Interval seconds;
  std::uint64_t memory = 0;  // the most that the threads would take together, in bytes
  std::uint64_t samples = 0;
  std::uint64_t tasks = 0;
  Engine engine = Engine::dfs;
  int threads = 1;
};

// The mean with its 95% confidence interval. That is taken for the mean's logarithm, because times
// are positive and skewed. It is at least a factor of 1.1 either way: a few seconds cannot show how
// the clock and the caches behave over hours. Needs at least one sample.
Interval mean_of(std::span<const double> samples);

// Samples for about `seconds`, or until a few tasks have run. It uses the settings' engine,
// threads, memory, simd, shard, stop token and progress. Throws Cancelled on a stop request.
Estimate estimate_count(const Plan& plan, const CountSettings& settings, double seconds = 3);

}  // namespace nqueens
