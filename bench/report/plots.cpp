#include "bench/report/plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "bench/report/wording.hpp"

namespace nqueens::scaling {
namespace {

std::vector<std::string> caption_of(const Setup& setup) {
  std::vector<std::string> caption;
  for (const auto& [name, value] : setup_facts(setup))
    caption.push_back(fmt::format("{}: {}", name, value));
  for (const std::string& warning : setup.warnings) caption.push_back("Warning: " + warning);
  return caption;
}

Line speedup_line(const std::vector<Row>& rows) {
  Line line{"measured", {}};
  for (const Row& row : rows) {
    line.points.push_back({static_cast<double>(row.threads), row.speedup,
                           fmt::format("{:.{}f}×", row.speedup, row.speedup < 9.995 ? 2 : 1)});
  }
  line.label += " " + std::exchange(line.points.back().note, "");
  return line;
}

}  // namespace

Chart chart_of(const ScalingReport& report) {
  const Row& first = report.rows.front();
  const Row& last = report.rows.back();
  const auto [slowest, fastest] = std::ranges::minmax(report.rows, {}, &Row::speedup);
  const double highest = std::max(fastest.speedup, last.ideal_speedup);
  const std::string speedup = "Speedup over " + counted(first.threads, "thread");

  Chart chart;
  chart.title = "N-Queens scaling: " + report.setup.workload.name();
  if (last.ideal_speedup > most_linear_ratio) {
    chart.x = logarithmic_axis("Threads (log scale)", first.threads, last.threads, 2);
    chart.y = logarithmic_axis(speedup + " (log scale)", slowest.speedup, highest, 2);
  } else {
    chart.x = linear_axis("Threads", 0, last.threads, 1);
    chart.y = linear_axis(speedup, 0, highest);
  }
  const Point start =
      chart.x.logarithmic ? Point{static_cast<double>(first.threads), 1} : Point{0, 0};
  const Line ideal{"ideal", {start, {static_cast<double>(last.threads), last.ideal_speedup}}, true};
  chart.lines = {speedup_line(report.rows), ideal};
  if (const int cores = report.setup.context.topology.cores;
      cores > first.threads && cores < last.threads) {
    chart.divider = {static_cast<double>(cores), counted(cores, "physical core")};
  }
  chart.caption = caption_of(report.setup);
  return chart;
}

Chart chart_of(const StressReport& report) {
  const bool in_minutes = report.seconds >= 300;
  const double unit = in_minutes ? 60 : 1;
  Line line{counted(report.threads, "thread"), {}};
  double highest = 100;
  for (const Interval& interval : report.intervals) {
    line.points.push_back({interval.end_seconds / unit, 100 * interval.relative});
    highest = std::max(highest, line.points.back().y);
  }
  Chart chart{"N-Queens stress test: " + report.setup.workload.name(),
              linear_axis(in_minutes ? "Minutes" : "Seconds", 0, report.seconds / unit),
              linear_axis("Throughput, % of the first interval's", 0, highest),
              {line}};
  chart.caption = caption_of(report.setup);
  if (!report.complete) {
    chart.caption.push_back("Ended early" + (report.error.empty() ? "" : ": " + report.error));
  }
  return chart;
}

}  // namespace nqueens::scaling
