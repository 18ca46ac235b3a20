#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <mutex>
#include <numbers>
#include <stdexcept>
#include <string>

#include "core/anneal/replica.hpp"
#include "core/anneal/tally.hpp"
#include "nqueens/answers.hpp"
#include "parallel/answers/answer_progress.hpp"
#include "parallel/run/threads.hpp"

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
// end of the time cuts off would favour the quick ones.
class Replicas {
 public:
  Replicas(int n, const Sampling& sampling, const Options& options)
      : n_(n),
        steps_(anneal::steps_for(n, sampling.seconds)),
        sampling_(sampling),
        options_(options),
        progress_(options, AnswerProgress::Pace::steady) {}

  anneal::Tally run() {
    run_on_threads(
        usable_threads(options_.threads, options_.notice), [this](int) { work(); },
        options_.notice);
    throw_if_stopped(options_.stop);
    progress_.finish();
    return tally_;
  }

 private:
  void work() {
    const std::function<void()> now_and_then = [this] {
      if (failed_) throw Cancelled();
      throw_if_stopped(options_.stop);
    };
    try {
      while (const std::optional<std::uint64_t> number = start_one()) {
        const SeededRandom random(sampling_.seed, *number);
        record(*number, anneal::run_replica(n_, steps_, random, now_and_then));
      }
    } catch (...) {
      // Only the first error counts. The others are the halt that it caused.
      if (!failed_.exchange(true)) throw;
    }
  }

  [[nodiscard]] double fraction_with(std::uint64_t replicas) const {
    const auto wanted = static_cast<double>(std::max(sampling_.replicas, fewest_replicas));
    const double by_number = static_cast<double>(replicas) / wanted;
    if (sampling_.replicas != 0 || clock_.seconds() >= sampling_.seconds) return by_number;
    return std::min(by_number, clock_.seconds() / sampling_.seconds);
  }

  std::optional<std::uint64_t> start_one() {
    const std::scoped_lock lock(mutex_);
    if (fraction_with(started_) >= 1) return std::nullopt;
    return started_++;
  }

  // In the order of their numbers, so that not even the rounding depends on the threads.
  void record(std::uint64_t number, double log_estimate) {
    const std::scoped_lock lock(mutex_);
    waiting_[number] = log_estimate;
    while (const auto next = waiting_.extract(tally_.size())) tally_.add(next.mapped());
    if (!failed_) progress_.reach(std::min(fraction_with(tally_.size()), 0.999));
  }

  int n_;
  int steps_;
  const Sampling& sampling_;
  const Options& options_;
  AnswerProgress progress_;
  Stopwatch clock_;
  std::atomic<bool> failed_ = false;
  std::mutex mutex_;
  std::uint64_t started_ = 0;
  std::map<std::uint64_t, double> waiting_;
  anneal::Tally tally_;
};

}  // namespace

Approximation approximate_count(int n, const Sampling& sampling, const Options& options) {
  validate_sampling(n, sampling);
  validate_answer_options(options);
  if (n < 4) {
    // No swap is possible, or no solution: there is nothing to sample.
    const double exact = std::log10(to_double(count(n, options)));
    return {exact, exact, exact, 0};
  }
  const anneal::Tally tally = Replicas(n, sampling, options).run();
  const double log10 = tally.log_mean() / std::numbers::ln10;
  const double half_width = tally.half_width() / std::numbers::ln10;
  return {log10, log10 - half_width, log10 + half_width, tally.size()};
}

}  // namespace nqueens
