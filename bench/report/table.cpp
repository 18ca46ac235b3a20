#include "bench/report/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "bench/report/wording.hpp"

namespace nqueens::scaling {
namespace {

constexpr double scaling_bar_width = 16;
constexpr double stress_bar_width = 30;  // at the first interval's rate

// The lines of a stress test are printed one by one, so their widths are fixed.
std::string stress_row(const Cells& cells) {
  return trimmed_line(fmt::format("{:>9}  {:>11}  {:>8}  {:>6}  {:>6}  {:>8}  {:>5}  {:<10}  {}",
                                  cells[0], cells[1], cells[2], cells[3], cells[4], cells[5],
                                  cells[6], cells[7], cells[8]));
}

// '#' up to what was reached, and '.' from there to the ideal.
std::string bar(double reached, double ideal) {
  std::string cells(std::max(1L, std::lround(reached)), '#');
  cells.resize(std::max<std::size_t>(cells.size(), std::lround(ideal)), '.');
  return cells;
}

Cells cells_of(const Row& row, double bar_scale) {
  const auto compared = [&](double fraction) {
    return row.serial_fraction ? format_percent(fraction) : "-";
  };
  return {std::to_string(row.threads),
          std::to_string(row.threads_ran),
          format_seconds(row.median_seconds),
          format_percent(row.spread),
          format_rate(row.solutions_per_second),
          format_percent(row.efficiency),
          compared(row.lost_idle),
          compared(row.lost_slower),
          compared(row.serial_fraction.value_or(0)),
          fmt::format("{:.2f}", row.speedup),
          bar(row.speedup * bar_scale, row.ideal_speedup * bar_scale)};
}

std::string results_of(const std::vector<Row>& rows, Style style) {
  double longest = 0;
  for (const Row& row : rows) longest = std::max({longest, row.speedup, row.ideal_speedup});
  Table table{.rows = {{"threads", "ran", "median", "spread", "solutions/s", "efficiency", "idle",
                        "slower", "serial", "speedup", ""}},
              .text_columns = {10}};
  for (const Row& row : rows) table.rows.push_back(cells_of(row, scaling_bar_width / longest));
  if (style == Style::markdown) {
    for (Cells& cells : table.rows) cells.pop_back();  // the bar needs letters of one width
  }
  return lay_out(table, style);
}

std::string samples_of(const std::vector<Row>& rows) {
  std::vector<Cells> table{{"threads", "samples in seconds, each with its answer checked"}};
  for (const Row& row : rows) {
    const int decimals =
        std::max(0, 3 - static_cast<int>(std::floor(std::log10(row.median_seconds))));
    std::string samples;
    for (const double seconds : row.samples) samples += fmt::format("{:.{}f} ", seconds, decimals);
    table.push_back({std::to_string(row.threads), samples});
  }
  return lay_out(Table{table, {1}}, Style::terminal);
}

std::string explanation_of(const Row& baseline, const Row& last) {
  if (last.threads == baseline.threads) return "";
  return fmt::format(
      "\nAgainst {}, {} threads lose {} to idle time at the tail,\n"
      "and {} to threads that ran slower (SMT, clocks, memory, shared CPUs).\n",
      counted(baseline.threads, "thread"), last.threads, format_percent(last.lost_idle),
      format_percent(last.lost_slower));
}

std::string release_note(const Context& context) {
  return fmt::format(
      "\nThese times are from release {}. Other releases may take longer or shorter\n"
      "for the same workload, so compare machines within one release.\n",
      context.version);
}

std::string causes_of(const std::vector<Interval>& intervals) {
  std::string text;
  const auto all = counted(intervals.size(), "interval");
  if (const auto loaded = std::ranges::count_if(intervals, &Interval::lost_cpu)) {
    text += fmt::format("Load: in {} of {}, threads had to wait for a CPU.\n", loaded, all);
  }
  if (const auto slowed = std::ranges::count_if(intervals, &Interval::ran_slower)) {
    text += fmt::format("Throttling: in {} of {}, threads ran slower while they had a CPU.\n",
                        slowed, all);
  }
  return text.empty() ? "There was no sign of other load or of throttling.\n" : text;
}

// A table that is pasted elsewhere leaves standard error behind, so it carries its warnings.
Facts heading_facts(const Setup& setup, Style style) {
  Facts facts = setup_facts(setup);
  if (style == Style::markdown) {
    for (const std::string& warning : setup.warnings) facts.emplace_back("Warning", warning);
  }
  return facts;
}

}  // namespace

std::string info_table(const Context& context) {
  Facts facts = machine_facts(context);
  facts.emplace(
      facts.end() - 2, "Vectors",
      fmt::format("{} (the first is the default)", fmt::join(context.simd_targets, ", ")));
  return lay_out(facts, Style::terminal);
}

std::string scaling_table(const ScalingReport& report, Style style) {
  return lay_out(heading_facts(report.setup, style), style) + '\n' +
         results_of(report.rows, style) +
         (style == Style::terminal ? '\n' + samples_of(report.rows) : "") +
         explanation_of(report.rows.front(), report.rows.back()) +
         release_note(report.setup.context);
}

std::string stress_heading(const StressReport& report, Style style) {
  Facts facts = heading_facts(report.setup, style);
  facts.emplace_back("Stress", fmt::format("{} for {}", counted(report.threads, "thread"),
                                           format_seconds(report.seconds)));
  Cells names{"time", "solutions/s", "of first", "on CPU", "speed", "clock", "temp", "cause"};
  const std::string preamble = lay_out(facts, style) + '\n';
  if (style == Style::markdown) return preamble + lay_out(Table{{names}, {7}}, style);
  names.emplace_back();
  return preamble + stress_row(names);
}

std::string stress_line(const Interval& interval, Style style) {
  const auto percent = [](std::optional<double> share) {
    return share ? format_percent(*share) : "-";
  };
  const Sensors& sensors = interval.sensors;
  Cells cells{format_seconds(interval.end_seconds),
              format_rate(interval.solutions_per_second),
              format_percent(interval.relative),
              percent(interval.cpu_share),
              percent(interval.speed),
              sensors.megahertz ? fmt::format("{:.2f} GHz", *sensors.megahertz / 1000) : "-",
              sensors.celsius ? fmt::format("{:.0f} C", *sensors.celsius) : "-",
              cause_of(interval)};
  if (style == Style::markdown) return markdown_row(cells);
  cells.push_back(bar(std::min(interval.relative, 1.5) * stress_bar_width, stress_bar_width));
  return stress_row(cells);
}

std::string stress_summary(const StressReport& report) {
  if (!report.complete) return "";
  std::uint64_t tasks = 0;
  for (const Interval& interval : report.intervals) tasks += interval.tasks;
  const Interval& slowest = *std::ranges::min_element(report.intervals, {}, &Interval::relative);
  return fmt::format(
      "\nNo wrong answer in {} on {}.\nThe last interval ran at {} of the first, and the slowest "
      "at {}.\n{}",
      counted(tasks, "task"), counted(report.threads_ran.value_or(0), "thread"),
      format_percent(report.intervals.back().relative), format_percent(slowest.relative),
      causes_of(report.intervals));
}

}  // namespace nqueens::scaling
