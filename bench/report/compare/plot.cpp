#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "bench/report/compare/writers.hpp"
#include "bench/report/page.hpp"
#include "bench/report/plots.hpp"
#include "bench/report/wording.hpp"

namespace nqueens::scaling {
namespace {

// The label or the CPU, and the file too if that does not tell two reports apart.
std::vector<std::string> machine_names(const Comparison& comparison) {
  std::vector<std::string> plain;
  plain.reserve(comparison.reports.size());
  for (const SavedReport& report : comparison.reports) plain.push_back(machine_name(report.setup));
  std::vector<std::string> names = plain;
  for (std::size_t number = 0; number < names.size(); ++number) {
    if (std::ranges::count(plain, plain[number]) == 1) continue;
    names[number] = comparison.reports[number].setup.label.empty()
                        ? fmt::format("{} ({})", comparison.names[number], plain[number])
                        : comparison.names[number];
  }
  return names;
}

std::string machines_in_words(const Comparison& comparison) {
  std::vector<std::string> names;
  for (const SavedReport& report : comparison.reports) {
    const std::string name = machine_name(report.setup);
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  if (names.size() == 1) return names.front();
  std::string all =
      fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
  constexpr std::size_t longest_title = 70;
  if (names.size() == 2 || all.size() <= longest_title) return all;
  return fmt::format("{} and {} others", names.front(), names.size() - 1);
}

std::vector<std::string> comparison_caption(const Comparison& comparison) {
  std::vector<std::string> caption;
  for (std::size_t number = 0; number < comparison.reports.size(); ++number) {
    const SavedReport& report = comparison.reports[number];
    const Setup& setup = report.setup;
    const std::string& cpu = setup.context.topology.cpu_model;
    caption.push_back(
        fmt::format("{}: {}, nqueens {}{}{}", comparison.names[number],
                    cpu.empty() ? "unknown CPU" : cpu, setup.context.version,
                    setup.warnings.empty() ? "" : ", " + counted(setup.warnings.size(), "warning"),
                    report.complete ? "" : ", cut short"));
  }
  if (!comparison.same_release) caption.emplace_back("These results come from different releases.");
  return caption;
}

struct RateUnit {
  double solutions;
  std::string label;
};

// One in which the highest rate is from 1 to 1000.
RateUnit rate_unit(const Comparison& comparison) {
  constexpr std::array names{"Solutions", "Thousand solutions", "Million solutions",
                             "Billion solutions", "Trillion solutions"};
  const double highest = std::ranges::max(comparison.rows, {}, &ComparedRow::solutions_per_second)
                             .solutions_per_second;
  const int thousands = std::clamp(static_cast<int>(std::log10(highest) / 3), 0, 4);
  return {std::pow(1000, thousands), fmt::format("{} a second", names.at(thousands))};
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
  const std::vector<std::string> names = machine_names(comparison);
  for (const std::size_t number : comparison.tabled) {
    Line line{names[number], {}};
    for (const Row& row : comparison.reports[number].rows) {
      line.points.push_back({static_cast<double>(row.threads), row.solutions_per_second / unit});
    }
    chart.lines.push_back(line);
  }
  return chart;
}

void sort_longest_first(std::vector<Lane>& lanes) {
  std::ranges::stable_sort(lanes, std::greater(),
                           [](const Lane& lane) { return lane.spans[0].to; });
}

Chart ranking_chart(const Comparison& comparison, Score Scores::*which) {
  const bool is_all = which == &Scores::all_threads;
  const std::vector<std::string> names = machine_names(comparison);
  std::vector<Lane> lanes;
  lanes.reserve(comparison.ranked.size());
  for (const std::size_t number : comparison.ranked) {
    lanes.push_back(score_lane(names[number], comparison.reports[number].scores.value().*which,
                               is_all ? Colour::blue : Colour::sky));
  }
  sort_longest_first(lanes);
  return bar_chart(machines_in_words(comparison) + (is_all ? ": all threads" : ": one thread"),
                   "Score (higher is faster)", lanes);
}

// For reports without scores.
Chart best_throughput_chart(const Comparison& comparison) {
  const auto [unit, label] = rate_unit(comparison);
  const std::vector<std::string> names = machine_names(comparison);
  std::vector<Lane> lanes;
  for (const std::size_t number : comparison.tabled) {
    const Row best =
        std::ranges::max(comparison.reports[number].rows, {}, &Row::solutions_per_second);
    lanes.push_back({fmt::format("{}, {}", names[number], counted(best.threads, "thread")),
                     {{0, best.solutions_per_second / unit, Colour::blue}},
                     format_rate(best.solutions_per_second)});
  }
  sort_longest_first(lanes);
  return bar_chart(machines_in_words(comparison) + ": best throughput", label, lanes);
}

}  // namespace

Chart chart_of(const Comparison& comparison) {
  Chart chart = comparison.tabled.size() == comparison.reports.size() || comparison.ranked.empty()
                    ? throughput_chart(comparison)
                    : ranking_chart(comparison, &Scores::all_threads);
  chart.caption = comparison_caption(comparison);
  return chart;
}

std::string to_html(const Comparison& comparison, const std::optional<Gate>& gate) {
  std::vector<Chart> charts;
  if (comparison.ranked.empty()) {
    charts.push_back(best_throughput_chart(comparison));
  } else {
    charts.push_back(ranking_chart(comparison, &Scores::all_threads));
    charts.push_back(ranking_chart(comparison, &Scores::one_thread));
  }
  // Those who read a published page do not have the files.
  Comparison by_machine = comparison;
  const std::vector<std::string> names = machine_names(comparison);
  by_machine.names = names;
  by_machine.notes = notes_on(by_machine);
  std::string html = html_charts(charts) + comparison_table(by_machine, gate, Style::html);
  if (comparison.tabled.size() > 1) html += html_charts({throughput_chart(comparison)});
  for (std::size_t number = 0; number < names.size(); ++number) {
    html += html_heading(2, names[number]) + html_sections(comparison.reports[number], 3);
  }
  return html_page(machines_in_words(comparison) + ": N-Queens benchmark", html);
}

}  // namespace nqueens::scaling
