#include "bench/suites/growth_chart.hpp"

#include <algorithm>
#include <iostream>
#include <sstream>

#include "bench/report/chart/chart.hpp"
#include "bench/scaling/context.hpp"

namespace nqueens::suites {

GrowthChart::GrowthChart() : ConsoleReporter(OO_None) { SetOutputStream(&std::cerr); }

void GrowthChart::ReportRuns(const std::vector<Run>& runs) {
  ConsoleReporter::ReportRuns(runs);
  for (const Run& run : runs) {
    // Such as "baseline/textbook/16/..." or "count/dfs/16/threads:1/...".
    std::string name = run.benchmark_name();
    std::ranges::replace(name, '/', ' ');
    std::string suite;
    std::string counter;
    int n = 0;
    std::string threads;
    std::istringstream(name) >> suite >> counter >> n >> threads;
    const bool is_drawn = suite == "baseline" || (suite == "count" && threads == "threads:1");
    if (!is_drawn || run.run_type != Run::RT_Iteration || run.iterations == 0) continue;
    const double seconds = run.cpu_accumulated_time / static_cast<double>(run.iterations);
    double& best = seconds_[counter].try_emplace(n, seconds).first->second;
    best = std::min(best, seconds);
  }
}

std::string GrowthChart::svg() const {
  using namespace scaling;
  std::vector<Line> lines;
  std::vector<Point> points;
  for (const auto& [counter, by_size] : seconds_) {
    lines.push_back({counter, {}});
    for (const auto& [n, seconds] : by_size) {
      points.push_back({static_cast<double>(n), seconds});
      lines.back().points.push_back(points.back());
    }
  }
  // The legend then reads from left to right as the lines do.
  std::ranges::stable_sort(lines, {}, [](const Line& line) { return line.points.back().x; });
  const auto [first, last] = std::ranges::minmax(points, {}, &Point::x);
  const auto [fastest, slowest] = std::ranges::minmax(points, {}, &Point::y);
  const scaling::Context context = read_context();
  const std::string& cpu = context.topology.cpu_model;
  return to_svg(
      {.title = "Time to count all solutions on one thread" + (cpu.empty() ? "" : " (" + cpu + ")"),
       .x = linear_axis("Board size n", first.x, last.x, 1),
       .y = logarithmic_axis("CPU seconds (log scale)", fastest.y, slowest.y, 10),
       .lines = lines,
       .caption = {"nqueens " + context.version + ", " + context.compiler + ", " +
                   context.simd_targets.front()}});
}

}  // namespace nqueens::suites
