#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "bench/compare/writers.hpp"
#include "bench/report/writers.hpp"
#include "text/units.hpp"

namespace nqueens::scaling {
namespace {

struct RateUnit {
  double solutions;
  std::string label;
};

// The unit in which the highest rate is from 1 to 1000.
RateUnit rate_unit(const Comparison& comparison) {
  constexpr std::array names{"Solutions", "Thousand solutions", "Million solutions",
                             "Billion solutions", "Trillion solutions"};
  const double highest = std::ranges::max(comparison.rows, {}, &ComparedRow::solutions_per_second)
                             .solutions_per_second;
  const int thousands = std::clamp(static_cast<int>(std::log10(highest) / 3), 0, 4);
  return {std::pow(1000, thousands), fmt::format("{} a second", names.at(thousands))};
}

Chart ranking_chart(const Comparison& comparison, const std::vector<Rank>& ranking,
                    const std::string& subject, Colour colour) {
  std::vector<Lane> lanes;
  lanes.reserve(ranking.size());
  for (const Rank& rank : ranking) {
    std::string name = comparison.reports[rank.report].name;
    if (rank.score.threads > 1) name += ", " + counted(rank.score.threads, "thread");
    lanes.push_back(score_lane(name, rank.score, colour));
  }
  return bar_chart(machines_in_words(comparison) + ": " + subject, "Score (higher is faster)",
                   lanes);
}

Chart best_throughput_chart(const Comparison& comparison) {
  const auto [unit, label] = rate_unit(comparison);
  std::vector<Lane> lanes;
  for (const SavedReport& report : comparison.reports) {
    const Row best = std::ranges::max(report.rows, {}, &Row::solutions_per_second);
    lanes.push_back({fmt::format("{}, {}", report.name, counted(best.threads, "thread")),
                     {{0, best.solutions_per_second / unit, Colour::blue}},
                     format_rate(best.solutions_per_second)});
  }
  return bar_chart(machines_in_words(comparison) + ": best throughput", label, lanes);
}

}  // namespace

Comparison named_by_machine(Comparison comparison) {
  for (SavedReport& report : comparison.reports) {
    if (!report.setup.label.empty()) continue;
    const std::string cpu = cpu_name(report.setup);
    const auto is_alike = [&](const SavedReport& any) { return cpu_name(any.setup) == cpu; };
    const bool is_shared = std::ranges::count_if(comparison.reports, is_alike) > 1;
    report.name = is_shared ? fmt::format("{} ({})", report.name, cpu) : cpu;
  }
  return comparison;
}

std::string machines_in_words(const Comparison& comparison) {
  std::string first = machine_name(comparison.reports.front().setup);
  const auto is_first = [&](const SavedReport& any) { return machine_name(any.setup) == first; };
  if (std::ranges::all_of(comparison.reports, is_first)) return first;
  const std::vector<SavedReport>& reports = comparison.reports;
  const std::string rest =
      reports.size() == 2 ? reports.back().name : counted(reports.size() - 1, "other");
  return reports.front().name + " and " + rest;
}

std::vector<Chart> bar_charts(const Comparison& comparison) {
  if (comparison.ranked.empty()) return {best_throughput_chart(comparison)};
  return {ranking_chart(comparison, comparison.all_threads, "all threads", Colour::blue),
          ranking_chart(comparison, comparison.one_thread, "one thread", Colour::sky)};
}

Chart throughput_chart(const Comparison& comparison) {
  const auto [unit, label] = rate_unit(comparison);
  const auto [slowest, fastest] =
      std::ranges::minmax(comparison.rows, {}, &ComparedRow::solutions_per_second);
  const double most = fastest.solutions_per_second / unit;
  Chart chart{machines_in_words(comparison) + ": throughput",
              threads_axis(comparison.rows.front().threads, comparison.rows.back().threads)};
  chart.y = chart.x.logarithmic
                ? logarithmic_axis(label, slowest.solutions_per_second / unit, most, 10)
                : linear_axis(label, 0, most);
  for (const std::size_t number : comparison.tabled) {
    Line line{comparison.reports[number].name, {}};
    for (const Row& row : comparison.reports[number].rows) {
      line.points.push_back({static_cast<double>(row.threads), row.solutions_per_second / unit});
    }
    chart.lines.push_back(line);
  }
  return chart;
}

Chart chart_of(const Comparison& comparison) {
  const Comparison named = named_by_machine(comparison);
  const bool all_are_tabled = comparison.tabled.size() == comparison.reports.size();
  Chart chart = all_are_tabled ? throughput_chart(named) : bar_charts(named).front();
  for (const SavedReport& report : comparison.reports) {
    const Setup& setup = report.setup;
    chart.caption.push_back(
        fmt::format("{}: {}, nqueens {}{}{}", report.name, cpu_name(setup), setup.context.version,
                    setup.warnings.empty() ? "" : ", " + counted(setup.warnings.size(), "warning"),
                    report.complete ? "" : ", cut short"));
  }
  if (!comparison.same_release)
    chart.caption.emplace_back("These results come from different releases.");
  return chart;
}

}  // namespace nqueens::scaling
