#include "bench/scaling/warnings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "text/units.hpp"

namespace nqueens::scaling {
namespace {

constexpr double most_spread = 0.05;
constexpr double most_score_spread = 0.03;
constexpr double least_score_seconds = 1;
constexpr double least_seconds = 0.2;
constexpr double least_cpu_share = 0.95;

// A run this short is mostly overhead, and says nothing about larger boards.
constexpr double overhead_seconds = 0.002;

std::string on_threads(const std::vector<int>& counts) {
  return fmt::format("on {} thread{}", fmt::join(counts, ", "),
                     counts == std::vector{1} ? "" : "s");
}

int long_enough_size(const Workload& workload, double seconds) {
  const double growth = reference_seconds(workload.engine, workload.n + 1) /
                        reference_seconds(workload.engine, workload.n);
  if (seconds < overhead_seconds && workload.n < default_workload_size(workload.engine)) {
    return default_workload_size(workload.engine);
  }
  int n = workload.n;
  for (; seconds < least_seconds && n < max_workload_size(); ++n) seconds *= growth;
  return n;
}

std::string busy_warning(const Context& context, std::string_view which_runs) {
  return fmt::format(
      "the machine is busy: the runs {} had to wait for a CPU, so stop other programs{}",
      which_runs, context.quota ? ", and check the quota" : "");
}

}  // namespace

std::vector<std::string> setup_warnings(const Context& context, const Workload& workload,
                                        int most_threads) {
  std::vector<std::string> warnings;
  if (!workload.shortfall.empty()) warnings.push_back("fewer threads: " + workload.shortfall);
  if (most_threads > context.available_threads) {
    warnings.push_back(fmt::format("oversubscribed: {} threads take turns on the {} available",
                                   most_threads, counted(context.available_threads, "CPU")));
  }
  if (workload.tasks < static_cast<TaskId>(most_threads)) {
    warnings.push_back(fmt::format("too few tasks: {} for {} threads, so use a larger --n",
                                   workload.tasks, most_threads));
  }
  if (workload.short_of_memory) {
    warnings.emplace_back(
        "short of memory: the engine takes slower paths, so other machines' times do not compare");
  }
  if (const auto scalar = Simd::fallback_notice()) warnings.push_back(*scalar);
  if (context.build_type == "Debug") {
    warnings.emplace_back("this is a Debug build: measure a Release one");
  }
  return warnings;
}

std::vector<std::string> result_warnings(const Context& context, const Workload& workload,
                                         const std::vector<Row>& rows, bool pinned) {
  std::vector<std::string> warnings;
  const Row& fastest = *std::ranges::min_element(rows, {}, &Row::median_seconds);
  if (fastest.median_seconds < least_seconds) {
    warnings.push_back(fmt::format("too short to trust: a run {} takes under {} s, so use --n {}",
                                   on_threads({fastest.threads}), least_seconds,
                                   long_enough_size(workload, fastest.median_seconds)));
  }
  if (std::ssize(fastest.samples) < least_samples_for_noise) {
    warnings.push_back(fmt::format("too few samples to show noise: use --repeat {} or more",
                                   least_samples_for_noise));
  }
  std::vector<int> noisy;
  std::vector<int> starved;
  for (const Row& row : rows) {
    if (row.spread > most_spread) noisy.push_back(row.threads);
    const bool fits = row.threads <= context.available_threads;
    if (fits && row.cpu_share < least_cpu_share) starved.push_back(row.threads);
    if (row.threads_ran == row.threads) continue;
    warnings.push_back(fmt::format("only {} of {} threads ran", row.threads_ran, row.threads));
  }
  if (!noisy.empty()) {
    const bool could_pin = !pinned && context.topology.cores > 0;
    warnings.push_back(fmt::format(
        "noisy: the samples {} differ by up to {}, so stop other programs{}", on_threads(noisy),
        format_percent(std::ranges::max(rows, {}, &Row::spread).spread),
        could_pin ? ", or try --pin" : ""));
  }
  if (!starved.empty()) warnings.push_back(busy_warning(context, on_threads(starved)));
  return warnings;
}

std::vector<std::string> score_warnings(const Context& context, const Scores& scores,
                                        double seconds) {
  std::vector<std::string> warnings;
  if (seconds < least_score_seconds) {
    warnings.emplace_back("too short to trust: the scores need a --score-time of 1s or more");
  }
  const double spread =
      std::max(spread_of(scores.one_thread.samples), spread_of(scores.all_threads.samples));
  if (spread > most_score_spread) {
    warnings.push_back(fmt::format(
        "noisy: the samples of a score differ by {:.1f}%, so stop other programs", 100 * spread));
  }
  if (scores.cpu_share < least_cpu_share &&
      scores.all_threads.threads <= context.available_threads) {
    warnings.push_back(busy_warning(context, "for the scores"));
  }
  return warnings;
}

}  // namespace nqueens::scaling
