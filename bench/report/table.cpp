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
std::string stress_row(const Cells& cells, std::string_view its_bar) {
  return trimmed_line(fmt::format("{:>9}  {:>11}  {:>8}  {:>6}  {:>6}  {:>8}  {:>5}  {:<10}  {}",
                                  cells[0], cells[1], cells[2], cells[3], cells[4], cells[5],
                                  cells[6], cells[7], its_bar));
}

// '#' up to what was reached, and '.' from there to the ideal.
std::string bar(double reached, double ideal) {
  std::string cells(std::max(1L, std::lround(reached)), '#');
  cells.resize(std::max<std::size_t>(cells.size(), std::lround(ideal)), '.');
  return cells;
}

// One sample has no spread.
std::string spread_cell(const std::vector<double>& samples) {
  return samples.size() > 1 ? format_percent(spread_of(samples)) : "-";
}

Cells cells_of(const Row& row, bool is_first) {
  // Threads that beat the ideal have no loss to divide.
  const auto lost = [&](double share) {
    return is_first || row.efficiency > 1 ? "-" : format_percent(share);
  };
  return {std::to_string(row.threads),
          std::to_string(row.threads_ran),
          format_seconds(row.median_seconds),
          spread_cell(row.samples),
          format_rate(row.solutions_per_second),
          format_percent(row.efficiency),
          lost(row.lost_idle),
          lost(row.lost_slower),
          row.serial_fraction ? format_percent(*row.serial_fraction) : "-",
          fmt::format("{:.2f}", row.speedup)};
}

Cells cells_of(const Interval& interval) {
  const auto percent = [](std::optional<double> share) {
    return share ? format_percent(*share) : "-";
  };
  const Sensors& sensors = interval.sensors;
  return {format_seconds(interval.end_seconds),
          format_rate(interval.solutions_per_second),
          format_percent(interval.relative),
          percent(interval.cpu_share),
          percent(interval.speed),
          sensors.megahertz ? fmt::format("{:.2f} GHz", *sensors.megahertz / 1000) : "-",
          sensors.celsius ? fmt::format("{:.0f} C", *sensors.celsius) : "-",
          cause_of(interval)};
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

std::string causes_of(const std::vector<Interval>& intervals, Style style) {
  std::string text;
  const auto all = counted(intervals.size(), "interval");
  if (const auto loaded = std::ranges::count_if(intervals, &Interval::lost_cpu)) {
    text += lay_out(fmt::format("Load: in {} of {}, threads had to wait for a CPU.", loaded, all),
                    style);
  }
  if (const auto slowed = std::ranges::count_if(intervals, &Interval::ran_slower)) {
    text += lay_out(fmt::format("Throttling: in {} of {}, threads ran slower while they had a CPU.",
                                slowed, all),
                    style);
  }
  return text.empty() ? lay_out("There was no sign of other load or of throttling.", style) : text;
}

}  // namespace

std::string info_table(const Context& context) {
  Facts facts = machine_facts(context);
  facts.emplace(
      facts.end() - 2, "Vectors",
      fmt::format("{} (the first is the default)", fmt::join(context.simd_targets, ", ")));
  return lay_out(facts, Style::terminal);
}

std::string scores_table(const Scores& scores, Style style) {
  Table table{
      {{scores.workload, "threads", "score", "spread", fmt::format("n = {} would take", scores.n)}},
      {0}};
  const auto add = [&](const char* name, int threads, const Score& score) {
    table.rows.push_back({name, std::to_string(threads), format_score(score.value),
                          spread_cell(score.samples), format_duration(seconds_at(score.value))});
  };
  add("one thread", 1, scores.one_thread);
  add("all threads", scores.threads, scores.all_threads);
  return lay_out(table, style) + '\n' +
         lay_out(fmt::format("A score is how many times a day this machine would count n = {}. "
                             "Higher is faster.",
                             scores.n),
                 style);
}

std::string results_table(const std::vector<Row>& rows, Style style) {
  double longest = 0;
  for (const Row& row : rows) longest = std::max({longest, row.speedup, row.ideal_speedup});
  const double scale = scaling_bar_width / longest;
  const bool has_bars = style == Style::terminal;  // they need letters of one width
  Table table{.rows = {{"threads", "ran", "median", "spread", "solutions/s", "efficiency", "idle",
                        "slower", "serial", "speedup"}},
              .text_columns = {10}};
  if (has_bars) table.rows.back().emplace_back();
  for (const Row& row : rows) {
    table.rows.push_back(cells_of(row, &row == &rows.front()));
    if (has_bars) table.rows.back().push_back(bar(row.speedup * scale, row.ideal_speedup * scale));
  }
  return lay_out(table, style);
}

std::string scaling_table(const ScalingReport& report, Style style) {
  std::vector<std::string> parts{lay_out(report_facts(report, style != Style::terminal), style)};
  if (report.scores) parts.push_back(scores_table(*report.scores, style));
  if (!report.rows.empty()) {
    parts.push_back(results_table(report.rows, style));
    if (style == Style::terminal) parts.push_back(samples_of(report.rows));
  }
  if (report.rows.size() > 1) parts.push_back(lay_out(loss_in_words(report), style));
  parts.push_back(lay_out(release_note(report.setup.context), style));
  return fmt::to_string(fmt::join(parts, "\n"));
}

Table stress_table(const std::vector<Interval>& intervals) {
  Table table{{{"time", "solutions/s", "of first", "on CPU", "speed", "clock", "temp", "cause"}},
              {7}};
  for (const Interval& interval : intervals) table.rows.push_back(cells_of(interval));
  return table;
}

std::string stress_heading(const StressReport& report, Style style) {
  const Table names = stress_table({});
  return lay_out(report_facts(report, style != Style::terminal), style) + '\n' +
         (style == Style::terminal ? stress_row(names.rows.front(), "") : lay_out(names, style));
}

std::string stress_line(const Interval& interval, Style style) {
  if (style == Style::markdown) return markdown_row(cells_of(interval));
  return stress_row(cells_of(interval),
                    bar(std::min(interval.relative, 1.5) * stress_bar_width, stress_bar_width));
}

std::string stress_summary(const StressReport& report, Style style) {
  if (!report.complete) return "";
  std::uint64_t tasks = 0;
  for (const Interval& interval : report.intervals) tasks += interval.tasks;
  const Interval& slowest = *std::ranges::min_element(report.intervals, {}, &Interval::relative);
  const std::string checked = fmt::format("No wrong answer in {} on {}.", counted(tasks, "task"),
                                          counted(report.threads_ran.value_or(0), "thread"));
  const std::string pace = fmt::format(
      "The last interval ran at {} of the first, and the slowest at {}.",
      format_percent(report.intervals.back().relative), format_percent(slowest.relative));
  return '\n' + lay_out(checked, style) + lay_out(pace, style) + causes_of(report.intervals, style);
}

}  // namespace nqueens::scaling
