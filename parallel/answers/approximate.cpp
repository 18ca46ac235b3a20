#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <string>

#include "core/anneal/replica.hpp"
#include "core/anneal/tally.hpp"
#include "core/stop.hpp"
#include "nqueens/answers.hpp"
#include "parallel/run/call.hpp"
#include "parallel/run/loop.hpp"

namespace nqueens {
namespace {

constexpr std::uint64_t fewest_replicas = 16;

void validate_sampling(int n, const Sampling& sampling) {
  if (n < 0 || n > max_approximate_size) {
    throw std::invalid_argument("n must be from 0 to " + std::to_string(max_approximate_size) +
                                " for an approximate count, not " + std::to_string(n));
  }
  if (!std::isfinite(sampling.seconds) || sampling.seconds < 0) {
    throw std::invalid_argument("the seconds to sample for must be finite and not negative");
  }
  if (sampling.replicas != 0 && sampling.replicas < fewest_replicas) {
    throw std::invalid_argument("an interval needs at least " + std::to_string(fewest_replicas) +
                                " replicas, not " + std::to_string(sampling.replicas));
  }
}

// Replicas are numbered, and each one that starts is finished and counted. Dropping those that the
// end of the time cuts off would favour the quick ones. They are added up in the order of their
// numbers, so that not even the rounding depends on the threads.
anneal::Tally run_replicas(int n, const Sampling& sampling, Call& call) {
  const Stopwatch clock;
  const auto fraction_with = [&](std::uint64_t replicas) {
    const auto wanted = static_cast<double>(std::max(sampling.replicas, fewest_replicas));
    const double by_number = static_cast<double>(replicas) / wanted;
    if (sampling.replicas != 0 || clock.seconds() >= sampling.seconds) return by_number;
    return std::min(by_number, clock.seconds() / sampling.seconds);
  };
  const int steps = anneal::steps_for(n, sampling.seconds);
  call.progress().begin(Stage::sampling);
  TaskLoop loop(call.threads(), call.stop(), call.notices());
  std::uint64_t started = 0;
  anneal::Tally tally;
  const auto next = [&] {
    return fraction_with(started) < 1 ? std::optional(started++) : std::nullopt;
  };
  const auto cool = [&](std::uint64_t number, int /*thread*/) {
    const SeededRandom random(sampling.seed, number);
    return anneal::run_replica(n, steps, random, [&] { throw_if_stopped(loop.stop()); });
  };
  const auto add = [&](double log_estimate) {
    tally.add(log_estimate);
    call.progress().reach(std::min(fraction_with(tally.size()), nearly_done));
  };
  if (!loop.run(TaskLoop::Delivery::in_order, next, cool, add)) throw Cancelled();
  call.progress().finish();
  return tally;
}

}  // namespace

Approximation approximate_count(int n, const Sampling& sampling, const Options& options) {
  validate_sampling(n, sampling);
  Call call(options, n);
  call.refuse_checkpoint();
  if (n < 4) {
    // These boards have no two queens to swap, or no solution, so there is nothing to sample.
    const double exact = std::log10(to_double(count(n, options)));
    return {exact, exact, exact, 0};
  }
  const anneal::Tally tally = run_replicas(n, sampling, call);
  const double log10 = tally.log_mean() / std::numbers::ln10;
  const double half_width = tally.half_width() / std::numbers::ln10;
  return {log10, log10 - half_width, log10 + half_width, tally.size()};
}

}  // namespace nqueens
