#include <benchmark/benchmark.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <string_view>

#include "bench/report/chart.hpp"
#include "bench/scaling/context.hpp"
#include "bench/suites/checks.hpp"
#include "core/simd/target.hpp"

namespace nqueens::suites {
namespace {

bool any_failed = false;

// For --chart: CPU time against n, with a line for each counter that ran on one thread. The usual
// table goes to standard error, which leaves standard output for the picture.
class GrowthChart final : public benchmark::ConsoleReporter {
 public:
  GrowthChart() : ConsoleReporter(OO_None) { SetOutputStream(&std::cerr); }

  void ReportRuns(const std::vector<Run>& runs) override {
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

  [[nodiscard]] bool is_empty() const { return seconds_.empty(); }

  [[nodiscard]] std::string svg() const {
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
    return to_svg({.title = "Time to count all solutions on one thread" +
                            (cpu.empty() ? "" : " (" + cpu + ")"),
                   .x = linear_axis("Board size n", first.x, last.x, 1),
                   .y = logarithmic_axis("CPU seconds (log scale)", fastest.y, slowest.y, 10),
                   .lines = lines,
                   .caption = {"nqueens " + context.version + ", " + context.compiler + ", " +
                               context.simd_targets.front()}});
  }

 private:
  std::map<std::string, std::map<int, double>> seconds_;  // by counter and n; the best of repeats
};

}  // namespace

void fail(benchmark::State& state, const char* reason) {
  state.SkipWithError(reason);
  any_failed = true;
}

}  // namespace nqueens::suites

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  const bool draws = argc == 2 && std::string_view(argv[1]) == "--chart";
  if (!draws && benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("simd", std::string(nqueens::Simd::best().name));
  nqueens::suites::register_balance(benchmark::GetBenchmarkFilter());
  nqueens::suites::GrowthChart chart;
  const std::size_t matched =
      draws ? benchmark::RunSpecifiedBenchmarks(&chart) : benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  if (matched == 0) return 2;
  if (nqueens::suites::any_failed) return 1;
  if (!draws) return 0;
  if (chart.is_empty()) {
    std::cerr << "--chart draws only baseline/ and count/ on one thread, and none of those ran\n";
    return 2;
  }
  return std::cout << chart.svg() << std::flush ? 0 : 4;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
