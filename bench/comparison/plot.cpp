#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "bench/comparison/writers.hpp"
#include "bench/report/text/escape.hpp"
#include "bench/report/wording.hpp"

namespace nqueens::scaling {
namespace {

// The caption has the whole name.
std::string shortened(const std::string& name) {
  const std::string start = fmt::format("{:.32}", printable(name));
  return start.size() < name.size() ? start + "..." : start;
}

std::vector<std::string> comparison_caption(const Comparison& comparison) {
  std::vector<std::string> caption;
  for (std::size_t number = 0; number < comparison.reports.size(); ++number) {
    const SavedReport& report = comparison.reports[number];
    caption.push_back(fmt::format(
        "{}: {}, nqueens {}{}", comparison.names[number],
        report.cpu.empty() ? "unknown CPU" : report.cpu, report.release,
        report.warnings.empty() ? "" : ", " + counted(report.warnings.size(), "warning")));
  }
  if (!comparison.same_release) caption.emplace_back("These results come from different releases.");
  return caption;
}

}  // namespace

Chart chart_of(const Comparison& comparison) {
  const auto [slowest, fastest] =
      std::ranges::minmax(comparison.rows, {}, &ComparedRow::solutions_per_second);
  // A unit in which the fastest rate is from 1 to 1000.
  constexpr std::array units{"Solutions", "Thousands of solutions", "Millions of solutions",
                             "Billions of solutions", "Trillions of solutions"};
  const int thousands =
      std::clamp(static_cast<int>(std::log10(fastest.solutions_per_second) / 3), 0, 4);
  const double unit = std::pow(1000, thousands);
  const std::string rate = fmt::format("{} a second", units.at(thousands));
  const double least = slowest.solutions_per_second / unit;
  const double most = fastest.solutions_per_second / unit;
  const int fewest_threads = comparison.rows.front().threads;
  const int most_threads = comparison.rows.back().threads;

  Chart chart;
  chart.title = "N-Queens throughput: " + comparison.reports.front().workload;
  if (most_threads > most_linear_ratio * fewest_threads) {
    chart.x = logarithmic_axis("Threads (log scale)", fewest_threads, most_threads, 2);
    chart.y = logarithmic_axis(rate + " (log scale)", least, most, 10);
  } else {
    chart.x = linear_axis("Threads", 0, most_threads, 1);
    chart.y = linear_axis(rate, 0, most);
  }
  for (const std::string& name : comparison.names) chart.lines.push_back({shortened(name), {}});
  for (const ComparedRow& row : comparison.rows) {
    chart.lines[row.report].points.push_back(
        {static_cast<double>(row.threads), row.solutions_per_second / unit});
  }
  chart.caption = comparison_caption(comparison);
  return chart;
}

}  // namespace nqueens::scaling
