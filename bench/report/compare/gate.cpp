#include "bench/report/compare/gate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "text/escape.hpp"
#include "text/units.hpp"

namespace nqueens::scaling {
namespace {

struct Trial {
  std::size_t report;
  std::string where;  // "on 2 threads"
  SpeedRatio ratio;
};

// Only ratios to the first report count.
std::vector<Trial> trials_of(const Comparison& comparison) {
  std::vector<Trial> trials;
  for (const Rank& rank : comparison.ranking) {
    if (comparison.ranked.front() != 0 || rank.report == 0) continue;
    trials.push_back({rank.report, "in the all-threads score", rank.all_threads.value()});
    trials.push_back({rank.report, "in the one-thread score", rank.one_thread.value()});
  }
  for (const ComparedRow& row : comparison.rows) {
    if (comparison.tabled.front() != 0 || !row.ratio) continue;
    trials.push_back({row.report, "on " + counted(row.threads, "thread"), *row.ratio});
  }
  return trials;
}

}  // namespace

Gate apply_gate(const Comparison& comparison, double threshold) {
  const std::vector<SavedReport>& reports = comparison.reports;
  if (reports.size() < 2) {
    throw std::invalid_argument("--fail-below needs two reports: the old one, then the new");
  }
  const std::vector<Trial> trials = trials_of(comparison);
  Gate gate{threshold, {}, {}};
  for (std::size_t number = 0; number < reports.size(); ++number) {
    if (!reports[number].complete)
      gate.doubts.push_back(comparison.names[number] + " was cut short");
    if (number == 0 || std::ranges::count(trials, number, &Trial::report) > 0) continue;
    throw std::invalid_argument(printable(fmt::format(
        "--fail-below has nothing to judge: '{}' and '{}' share no thread count on one board, and "
        "no scores",
        reports.front().file, reports[number].file)));
  }
  for (const auto& [report, where, ratio] : trials) {
    if (!ratio.bounds) {
      if (!reports.front().complete || !reports[report].complete) continue;
      throw std::invalid_argument(fmt::format(
          "--fail-below cannot tell a slowdown from noise {}: give each bench --repeat {} or more",
          where, least_samples_for_noise));
    }
    const auto [low, high] = *ratio.bounds;
    if (low >= threshold) continue;
    const bool fails = high < threshold;
    (fails ? gate.failures : gate.doubts)
        .push_back(
            fmt::format("{}, {} runs at {:.3f} of the speed of {} ({:.3f} to {:.3f}), {} {}", where,
                        comparison.names[report], ratio.value, comparison.names.front(), low, high,
                        fails ? "which is below" : "which is within the noise of", threshold));
  }
  return gate;
}

}  // namespace nqueens::scaling
