// What a count would take on this machine, from timing parts of a random sample of its tasks.
#pragma once

#include <span>

#include "nqueens/long_counts.hpp"
#include "parallel/count/counting.hpp"

namespace nqueens {

// The mean with its 95% confidence interval. That is taken for the mean's logarithm, because times
// are positive and skewed. It is at least a factor of 1.1 either way: a few seconds cannot show how
// the clock and the caches behave over hours. Needs at least one sample.
Interval mean_of(std::span<const double> samples);

// The time for some of a plan's tasks. It samples until the interval is as narrow as it gets, or
// for about `most_seconds`. It takes the call's progress as far as `until`. Throws
// Cancelled on a stop request.
Estimate estimate_tasks(const Plan& plan, std::span<const TaskId> tasks, const Resources& resources,
                        Call& call, double most_seconds, double until = 1);

}  // namespace nqueens
