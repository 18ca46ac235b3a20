#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "bench/report/writers.hpp"
#include "text/units.hpp"

namespace nqueens::scaling {
namespace {

// In letters: the longest bar of the scaling table, and a stress test's bar at its first rate.
constexpr double scaling_bar_width = 16;
constexpr double stress_bar_width = 30;

// '#' up to what was reached, and '.' from there to the ideal.
std::string bar(double reached, double ideal) {
  std::string cells(std::max(1L, std::lround(reached)), '#');
  cells.resize(std::max<std::size_t>(cells.size(), std::lround(ideal)), '.');
  return cells;
}

std::string percent_cell(std::optional<double> share) {
  return share ? format_percent(*share) : "-";
}

// One sample has no spread.
std::string spread_cell(const std::vector<double>& samples) {
  return samples.size() > 1 ? format_percent(spread_of(samples)) : "-";
}

Table scores_table(const Scores& scores) {
  const auto row = [](const char* name, const Score& score) {
    return Cells{name, std::to_string(score.threads), three_digits(score.value),
                 spread_cell(score.samples), format_duration(seconds_at(score.value))};
  };
  const std::string time_column = fmt::format("n = {} would take", scores.n);
  return {.rows = {{scores.workload, "threads", "score", "spread", time_column},
                   row("one thread", scores.one_thread),
                   row("all threads", scores.all_threads)},
          .text_columns = {0}};
}

// The bars need letters of one width, so they are only for a terminal.
Table scaling_table(const std::vector<Row>& rows, bool with_bars) {
  double longest = 0;
  for (const Row& row : rows) longest = std::max({longest, row.speedup, row.ideal_speedup});
  const double scale = scaling_bar_width / longest;
  Table table{.rows = {{"threads", "ran", "median", "spread", "solutions/s", "efficiency", "idle",
                        "slower", "serial", "speedup"}},
              .text_columns = {10}};
  if (with_bars) table.rows.back().emplace_back();
  for (const Row& row : rows) {
    const bool has_loss = &row != &rows.front() && row.efficiency <= 1;
    table.rows.push_back({
        std::to_string(row.threads),
        std::to_string(row.threads_ran),
        format_seconds(row.median_seconds),
        spread_cell(row.samples),
        format_rate(row.solutions_per_second),
        format_percent(row.efficiency),
        has_loss ? format_percent(row.lost_idle) : "-",
        has_loss ? format_percent(row.lost_slower) : "-",
        percent_cell(row.serial_fraction),
        fmt::format("{:.2f}", row.speedup),
    });
    if (with_bars) table.rows.back().push_back(bar(row.speedup * scale, row.ideal_speedup * scale));
  }
  return table;
}

Table samples_table(const std::vector<Row>& rows) {
  std::vector<Cells> table{{"threads", "samples in seconds, each with its answer checked"}};
  for (const Row& row : rows) {
    const int decimals =
        std::max(0, 3 - static_cast<int>(std::floor(std::log10(row.median_seconds))));
    std::string samples;
    for (const double seconds : row.samples) samples += fmt::format("{:.{}f} ", seconds, decimals);
    table.push_back({std::to_string(row.threads), samples});
  }
  return {table, {1}};
}

// Names only the causes that this machine can have with this number of threads.
std::string causes_of_slowness(const Setup& setup, int threads) {
  const Topology& topology = setup.context.topology;
  std::vector<std::string> causes;
  if (topology.threads_per_core > 1 && threads > topology.cores) {
    causes.emplace_back("sharing a core (SMT)");
  }
  if (topology.core_kinds.size() > 1 && threads > topology.core_kinds.front().cores) {
    causes.emplace_back("the slower types of core");
  }
  if (setup.workload.engine == "join") causes.emplace_back("shared caches and memory");
  causes.emplace_back("lower clocks");
  return fmt::format("{} or other programs", fmt::join(causes, ", "));
}

// What the last row loses against the first.
std::string loss_in_words(const ScalingReport& report) {
  const Row& last = report.rows.back();
  const std::string opening = fmt::format(
      "Against {}, {} threads lose", counted(report.rows.front().threads, "thread"), last.threads);
  // A loss that would be printed as 0.0% needs no explanation.
  std::vector<std::string> losses;
  const auto add = [&](double share, const std::string& reason) {
    if (share >= 0.0005) losses.push_back(format_percent(share) + " to " + reason);
  };
  add(last.lost_idle, "idling without a task");
  add(last.lost_waiting, "waiting for a CPU");
  add(last.lost_slower - last.lost_waiting,
      "running slower, which can come from " + causes_of_slowness(report.setup, last.threads));
  if (losses.empty()) return opening + " no time.";
  if (losses.size() > 1) losses.back().insert(0, "and ");
  return fmt::format("{} {}.", opening, fmt::join(losses, ", "));
}

void add_lost_time(Document& document, const ScalingReport& report) {
  std::vector<Chart> charts;
  if (report.rows.size() > 1) {
    document.add(loss_in_words(report));
    charts.push_back(lost_time_chart(report));
  }
  if (!report.timeline.empty() && document.style() == Style::html) {
    document.add(fmt::format(
        "The timeline is of the median run. Each block is one or more tasks, coloured by their "
        "speed against that of the same tasks on {}.",
        counted(report.rows.front().threads, "thread")));
    charts.push_back(timeline_chart(report));
  }
  document.add_charts(charts);
}

Table empty_stress_table() {
  return {{{"time", "solutions/s", "of first", "on CPU", "speed", "clock", "temp", "cause"}}, {7}};
}

Cells stress_cells(const Interval& interval) {
  const Sensors& sensors = interval.sensors;
  return {format_seconds(interval.end_seconds),
          format_rate(interval.solutions_per_second),
          format_percent(interval.relative),
          percent_cell(interval.cpu_share),
          percent_cell(interval.speed),
          sensors.megahertz ? fmt::format("{:.2f} GHz", *sensors.megahertz / 1000) : "-",
          sensors.celsius ? fmt::format("{:.0f} C", *sensors.celsius) : "-",
          interval.cause()};
}

// The lines of a stress test are printed one by one, so their widths are fixed.
std::string stress_row(const Cells& cells, std::string_view its_bar) {
  return trimmed_line(fmt::format("{:>9}  {:>11}  {:>8}  {:>6}  {:>6}  {:>8}  {:>5}  {:<10}  {}",
                                  cells[0], cells[1], cells[2], cells[3], cells[4], cells[5],
                                  cells[6], cells[7], its_bar));
}

// The sentences that close a complete stress test.
std::vector<std::string> findings_of(const StressReport& report) {
  const std::vector<Interval>& intervals = report.intervals;
  std::uint64_t tasks = 0;
  for (const Interval& interval : intervals) tasks += interval.tasks;
  const Interval& slowest = *std::ranges::min_element(intervals, {}, &Interval::relative);
  std::vector<std::string> findings{
      fmt::format("No wrong answer in {} on {}.", counted(tasks, "task"),
                  counted(report.threads_ran.value_or(0), "thread")),
      fmt::format("The last interval ran at {} of the first, and the slowest at {}.",
                  format_percent(intervals.back().relative), format_percent(slowest.relative))};
  const std::string all = counted(intervals.size(), "interval");
  const auto loaded = std::ranges::count_if(intervals, &Interval::lost_cpu);
  const auto slowed = std::ranges::count_if(intervals, &Interval::ran_slower);
  if (loaded > 0) {
    findings.push_back(
        fmt::format("Load: in {} of {}, threads had to wait for a CPU.", loaded, all));
  }
  if (slowed > 0) {
    findings.push_back(fmt::format(
        "Throttling: in {} of {}, threads ran slower while they had a CPU.", slowed, all));
  }
  if (loaded + slowed == 0)
    findings.emplace_back("There was no sign of other load or of throttling.");
  return findings;
}

}  // namespace

void add_report(Document& document, const ScalingReport& report, int level) {
  const bool on_terminal = document.style() == Style::terminal;
  const std::optional<Scores>& scores = report.scores;
  if (scores) {
    document.add_cards({{"One thread", three_digits(scores->one_thread.value)},
                        {fmt::format("All threads ({})", scores->all_threads.threads),
                         three_digits(scores->all_threads.value)}});
  }
  document.add(report_facts(report, !on_terminal));
  if (scores) {
    document.add_heading(level, "Scores");
    document.add(scores_table(*scores));
    document.add(
        fmt::format("A score is how many times a day this machine would count n = {} with the {} "
                    "engine. Higher is faster.",
                    scores->n, scores->workload.substr(0, scores->workload.find('-'))));
  }
  if (report.rows.empty()) return;
  document.add_heading(level, "Scaling");
  document.add(scaling_table(report.rows, on_terminal));
  if (on_terminal) document.add(samples_table(report.rows));
  if (report.rows.size() > 1) {
    document.add_charts({speedup_chart(report), efficiency_chart(report)});
    document.add_heading(level, "Lost time");
  }
  add_lost_time(document, report);
}

std::string to_text(const ScalingReport& report, Style style) {
  Document document(style);
  add_report(document, report, 2);
  document.add(fmt::format(
      "These figures are from release {}. Another release may be faster or slower at the same "
      "workload, so compare machines within one release.",
      report.setup.context.version));
  return document.finish(machine_name(report.setup) + ": N-Queens benchmark");
}

std::string stress_heading(const StressReport& report, Style style) {
  const Table names = empty_stress_table();
  return lay_out(report_facts(report, style != Style::terminal), style) + '\n' +
         (style == Style::terminal ? stress_row(names.rows.front(), "") : lay_out(names, style));
}

std::string stress_line(const Interval& interval, Style style) {
  if (style == Style::markdown) return markdown_row(stress_cells(interval));
  return stress_row(stress_cells(interval),
                    bar(std::min(interval.relative, 1.5) * stress_bar_width, stress_bar_width));
}

std::string stress_summary(const StressReport& report, Style style) {
  if (!report.complete) return "";
  std::string text = "\n";
  for (const std::string& finding : findings_of(report)) text += lay_out(finding, style);
  return text;
}

std::string stress_page(const StressReport& report) {
  Document page(Style::html);
  page.add(report_facts(report, true));
  if (report.complete) page.add(fmt::to_string(fmt::join(findings_of(report), " ")));
  if (!report.intervals.empty()) {
    page.add_charts({chart_of(report)});
    Table table = empty_stress_table();
    for (const Interval& interval : report.intervals) table.rows.push_back(stress_cells(interval));
    page.add(table);
  }
  return page.finish(machine_name(report.setup) + ": N-Queens stress test");
}

}  // namespace nqueens::scaling
