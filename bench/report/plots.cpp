#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "bench/report/writers.hpp"
#include "text/units.hpp"

namespace nqueens::scaling {
namespace {

std::vector<std::string> caption_of(const Facts& facts) {
  std::vector<std::string> caption;
  caption.reserve(facts.size());
  for (const auto& [name, value] : facts) caption.push_back(fmt::format("{}: {}", name, value));
  return caption;
}

std::string titled(const Setup& setup, std::string_view subject) {
  return fmt::format("{}: {}", machine_name(setup), subject);
}

// A chart against threads, which marks where the physical cores run out.
Chart chart_by_threads(const ScalingReport& report, std::string_view subject) {
  const int fewest = report.rows.front().threads;
  const int most = report.rows.back().threads;
  Chart chart{titled(report.setup, subject), threads_axis(fewest, most)};
  if (const int cores = report.setup.context.topology.cores; cores > fewest && cores < most) {
    chart.divider = {static_cast<double>(cores), counted(cores, "physical core")};
  }
  return chart;
}

// Each row's speedup with its interval, or the same as a percentage of the ideal speedup.
Line measured_line(const std::vector<Row>& rows, bool as_efficiency) {
  Line line{"measured", {}};
  for (const Row& row : rows) {
    const double scale = as_efficiency ? 100 / row.ideal_speedup : 1;
    Point point{static_cast<double>(row.threads), row.speedup * scale};
    if (const auto& bounds = row.speedup_bounds) {
      point.error = Bounds{bounds->low * scale, bounds->high * scale};
      line.label = "measured, with its interval";
    }
    line.points.push_back(point);
  }
  return line;
}

Bounds extent_of(const std::vector<Line>& lines) {
  Bounds extent{lines.front().points.front().y, 0};
  for (const Line& line : lines) {
    for (const Point& point : line.points) {
      const Bounds reach = point.error.value_or(Bounds{point.y, point.y});
      extent = {std::min(extent.low, reach.low), std::max(extent.high, reach.high)};
    }
  }
  return extent;
}

struct SpeedClass {
  double least;
  const char* label;
  Colour colour;
};

constexpr std::array<SpeedClass, 4> speed_classes{{{0.9, "full speed", Colour::blue},
                                                   {0.7, "70–90%", Colour::sky},
                                                   {0.5, "50–70%", Colour::orange},
                                                   {0, "under 50%", Colour::red}}};

Colour colour_of_speed(double speed) {
  for (const SpeedClass& each : speed_classes) {
    if (speed >= each.least) return each.colour;
  }
  return speed_classes.back().colour;
}

double work_in(const std::vector<Block>& blocks) {
  double work = 0;
  for (const Block& block : blocks) work += block.speed * (block.end - block.start);
  return work;
}

}  // namespace

Chart speedup_chart(const ScalingReport& report) {
  const Row& first = report.rows.front();
  const Row& last = report.rows.back();
  Chart chart = chart_by_threads(report, "speedup");
  const Point start =
      chart.x.logarithmic ? Point{static_cast<double>(first.threads), 1} : Point{0, 0};
  chart.lines = {measured_line(report.rows, false),
                 {"ideal", {start, {static_cast<double>(last.threads), last.ideal_speedup}}, true}};
  const auto [least, most] = extent_of(chart.lines);
  const std::string label = "Speedup over " + counted(first.threads, "thread");
  chart.y =
      chart.x.logarithmic ? logarithmic_axis(label, least, most, 2) : linear_axis(label, 0, most);
  return chart;
}

Chart efficiency_chart(const ScalingReport& report) {
  Chart chart = chart_by_threads(report, "efficiency");
  chart.lines = {
      measured_line(report.rows, true),
      {"ideal", {{chart.x.ticks.front().value, 100}, {chart.x.ticks.back().value, 100}}, true}};
  chart.y = linear_axis("% of the ideal speedup", 0, extent_of(chart.lines).high);
  return chart;
}

Chart lost_time_chart(const ScalingReport& report) {
  Chart chart{titled(report.setup, "where the time went"),
              linear_axis("% of the threads' time", 0, 100), Axis{"Threads", false, {}}};
  chart.keys = {{"useful", Colour::blue},
                {"ran slower", Colour::orange},
                {"waited for a CPU", Colour::red},
                {"idle", Colour::pale}};
  for (const Row& row : report.rows) {
    const double busy = 100 * (1 - row.lost_idle);
    chart.lanes.push_back({std::to_string(row.threads),
                           {{0, 100, Colour::pale},
                            {0, busy, Colour::red},
                            {0, busy - 100 * row.lost_waiting, Colour::orange},
                            {0, 100 * row.efficiency, Colour::blue}}});
  }
  return chart;
}

Chart timeline_chart(const ScalingReport& report) {
  // A thread's number means nothing. Sorted by the work that they did, slow threads form one band.
  Timeline threads = report.timeline;
  std::ranges::stable_sort(threads, std::greater(), work_in);
  double end = 0;
  for (const auto& blocks : threads) end = std::max(end, blocks.empty() ? 0 : blocks.back().end);
  const bool in_seconds = end >= 1;
  const double scale = in_seconds ? 1 : 1000;

  Chart chart{titled(report.setup, "tasks on " + counted(threads.size(), "thread")),
              linear_axis(in_seconds ? "Seconds" : "Milliseconds", 0, end * scale),
              Axis{"Threads, fastest first", false, {}}};
  for (const SpeedClass& each : speed_classes) chart.keys.push_back({each.label, each.colour});
  chart.keys.push_back({"idle", Colour::pale});
  // With few threads, a gap of one pixel shows where each block ends. With many, the gaps would
  // hide the bands of colour, so neighbouring blocks of one colour are joined instead.
  const double pixel = end * scale / 500;
  const double gap = threads.size() <= 32 ? pixel : 0;
  for (const std::vector<Block>& blocks : threads) {
    Lane lane{std::to_string(chart.lanes.size() + 1), {{0, end * scale, Colour::pale}}};
    for (const Block& block : blocks) {
      const double width = (block.end - block.start) * scale;
      const Span span{block.start * scale, block.end * scale - std::min(gap, width / 2),
                      colour_of_speed(block.speed)};
      Span& last = lane.spans.back();
      if (gap == 0 && last.colour == span.colour && span.from - last.to < pixel) {
        last.to = span.to;
      } else {
        lane.spans.push_back(span);
      }
    }
    chart.lanes.push_back(std::move(lane));
  }
  return chart;
}

Lane score_lane(const std::string& label, const Score& score, Colour colour) {
  Lane lane{label, {{0, score.value, colour}}, three_digits(score.value)};
  if (score.samples.size() > 1) {
    lane.error = Bounds{std::ranges::min(score.samples), std::ranges::max(score.samples)};
  }
  return lane;
}

Chart bar_chart(std::string title, std::string axis_label, std::vector<Lane> lanes) {
  std::ranges::stable_sort(lanes, std::greater(),
                           [](const Lane& lane) { return lane.spans[0].to; });
  double most = 0;
  for (const Lane& lane : lanes) {
    most = std::max({most, lane.spans.front().to, lane.error ? lane.error->high : 0});
  }
  Chart chart{std::move(title), linear_axis(std::move(axis_label), 0, most)};
  chart.lanes = std::move(lanes);
  return chart;
}

Chart chart_of(const ScalingReport& report) {
  const auto scores_chart = [&](const Scores& scores) {
    return bar_chart(titled(report.setup, "scores"), "Score (higher is faster)",
                     {score_lane("all threads", scores.all_threads, Colour::blue),
                      score_lane("one thread", scores.one_thread, Colour::sky)});
  };
  Chart chart = report.rows.empty() ? scores_chart(report.scores.value()) : speedup_chart(report);
  Facts facts = report_facts(report, true);
  if (const std::optional<Scores>& scores = report.scores) {
    facts.emplace(
        facts.begin(), "Scores",
        fmt::format("{} on one thread and {} on {} ({})", three_digits(scores->one_thread.value),
                    three_digits(scores->all_threads.value), scores->all_threads.threads,
                    scores->workload));
  }
  chart.caption = caption_of(facts);
  return chart;
}

Chart chart_of(const StressReport& report) {
  const bool in_minutes = report.seconds >= 300;
  const double unit = in_minutes ? 60 : 1;
  Line line{counted(report.threads, "thread"), {}};
  for (const Interval& interval : report.intervals) {
    line.points.push_back({interval.end_seconds / unit, 100 * interval.relative});
  }
  Chart chart{titled(report.setup, "stress test"),
              linear_axis(in_minutes ? "Minutes" : "Seconds", 0, report.seconds / unit),
              linear_axis("Throughput, % of the first", 0, std::max(100.0, extent_of({line}).high)),
              {line}};
  chart.caption = caption_of(report_facts(report, true));
  return chart;
}

}  // namespace nqueens::scaling
