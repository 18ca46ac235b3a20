#include "bench/report/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/report/wording.hpp"

namespace nqueens::scaling {
namespace {

using Cells = std::vector<std::string>;

constexpr double scaling_bar_width = 16;
constexpr double stress_bar_width = 30;  // at the first interval's rate
constexpr std::string_view stress_columns = "{:>9}  {:>11}  {:>8}  {}";

std::string lines_of(const Facts& facts) {
  std::string text;
  for (const auto& [name, value] : facts) text += fmt::format("{:<12}{}\n", name, value);
  return text;
}

std::string ended(std::string line) {
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

// Right-aligned, but for the last column.
std::string aligned(const std::vector<Cells>& rows) {
  std::vector<std::size_t> widths(rows.front().size() - 1);
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Cells& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < widths.size(); ++i)
      line += fmt::format("{:>{}}  ", row[i], widths[i]);
    text += ended(line + row.back());
  }
  return text;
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

std::string results_of(const std::vector<Row>& rows) {
  double longest = 0;
  for (const Row& row : rows) longest = std::max({longest, row.speedup, row.ideal_speedup});
  std::vector<Cells> table{{"threads", "ran", "median", "spread", "solutions/s", "efficiency",
                            "idle", "slower", "serial", "speedup", ""}};
  for (const Row& row : rows) table.push_back(cells_of(row, scaling_bar_width / longest));
  return aligned(table);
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
  return aligned(table);
}

std::string explanation_of(const Row& baseline, const Row& last) {
  if (last.threads == baseline.threads) return "";
  return fmt::format(
      "\nAgainst {}, {} threads lose {} to idle time at the tail,\n"
      "and {} to threads that ran slower (SMT, clocks, memory, shared CPUs).\n",
      counted(baseline.threads, "thread"), last.threads, format_percent(last.lost_idle),
      format_percent(last.lost_slower));
}

}  // namespace

std::string info_table(const Context& context) {
  Facts facts = machine_facts(context);
  facts.emplace(
      facts.end() - 2, "Vectors",
      fmt::format("{} (the first is the default)", fmt::join(context.simd_targets, ", ")));
  return lines_of(facts);
}

std::string scaling_table(const ScalingReport& report) {
  return fmt::format("{}\n{}\n{}{}", lines_of(setup_facts(report.setup)), results_of(report.rows),
                     samples_of(report.rows),
                     explanation_of(report.rows.front(), report.rows.back()));
}

std::string stress_heading(const StressReport& report) {
  Facts facts = setup_facts(report.setup);
  facts.emplace_back("Stress", fmt::format("{} for {}", counted(report.threads, "thread"),
                                           format_seconds(report.seconds)));
  return lines_of(facts) + '\n' +
         ended(fmt::format(stress_columns, "time", "solutions/s", "of first", ""));
}

std::string stress_line(const Interval& interval) {
  const double cells = std::min(interval.relative, 1.5) * stress_bar_width;
  return ended(fmt::format(stress_columns, format_seconds(interval.end_seconds),
                           format_rate(interval.solutions_per_second),
                           format_percent(interval.relative), bar(cells, stress_bar_width)));
}

std::string stress_summary(const StressReport& report) {
  if (!report.complete) return "";
  std::uint64_t tasks = 0;
  for (const Interval& interval : report.intervals) tasks += interval.tasks;
  const Interval& slowest = *std::ranges::min_element(report.intervals, {}, &Interval::relative);
  return fmt::format(
      "\nNo wrong answer in {} on {}.\nThe last interval ran at {} of the first, and the slowest "
      "at {}.\n",
      counted(tasks, "task"), counted(report.threads_ran.value_or(0), "thread"),
      format_percent(report.intervals.back().relative), format_percent(slowest.relative));
}

}  // namespace nqueens::scaling
