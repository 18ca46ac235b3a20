#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bench/report/compare/writers.hpp"
#include "bench/report/wording.hpp"

namespace nqueens::scaling {
namespace {

std::string verdict_words(Verdict verdict) {
  if (verdict == Verdict::unknown) return "too few samples";
  if (verdict == Verdict::within_noise) return "within the noise";
  return verdict == Verdict::faster ? "faster" : "slower";
}

void add_ratio_cells(Cells& cells, const std::optional<SpeedRatio>& ratio, bool is_baseline) {
  if (!ratio) {
    cells.insert(cells.end(), {"-", "-", is_baseline ? "baseline" : "not in the baseline"});
    return;
  }
  const std::optional<Bounds>& bounds = ratio->bounds;
  cells.insert(cells.end(),
               {fmt::format("{:.3f}", ratio->value),
                bounds ? fmt::format("{:.3f} to {:.3f}", bounds->low, bounds->high) : "-",
                verdict_words(ratio->verdict())});
}

Cells compared_cells(const ComparedRow& row, const Comparison& comparison) {
  Cells cells{std::to_string(row.threads),        comparison.names[row.report],
              format_seconds(row.median_seconds), format_rate(row.solutions_per_second),
              fmt::format("{:.2f}", row.speedup), format_percent(row.efficiency)};
  add_ratio_cells(cells, row.ratio, row.report == comparison.tabled.front());
  return cells;
}

// The reports in the order of one of their two scores.
Table ranking_table(const Comparison& comparison, bool on_all_threads) {
  const auto score_of = [&](const Rank& rank) {
    const Scores& scores = comparison.reports[rank.report].scores.value();
    return (on_all_threads ? scores.all_threads : scores.one_thread).value;
  };
  std::vector<Rank> ranks = comparison.ranking;
  std::ranges::stable_sort(ranks, std::greater(), score_of);
  Table table{.rows = {{"rank", on_all_threads ? "all threads" : "one thread", "threads", "score",
                        "ratio", "interval", "verdict"}},
              .text_columns = {1, 6}};
  for (const Rank& rank : ranks) {
    const int threads = on_all_threads ? comparison.reports[rank.report].scores.value().threads : 1;
    Cells cells{std::to_string(table.rows.size()), comparison.names[rank.report],
                std::to_string(threads), format_score(score_of(rank))};
    add_ratio_cells(cells, on_all_threads ? rank.all_threads : rank.one_thread, true);
    table.rows.push_back(cells);
  }
  return table;
}

Table compared_results(const Comparison& comparison) {
  Table table{.rows = {{"threads", "report", "median", "solutions/s", "speedup", "efficiency",
                        "ratio", "interval", "verdict"}},
              .text_columns = {1, 8}};
  for (const ComparedRow& row : comparison.rows) {
    table.rows.push_back(compared_cells(row, comparison));
  }
  return table;
}

// Reports that agree on a value share its line.
Table context_differences(const Comparison& comparison) {
  Table table{.rows = {{"differs", "in", "value"}}, .text_columns = {0, 1, 2}};
  for (const auto& [field, values] : comparison.differences) {
    for (auto value = values.begin(); value != values.end(); ++value) {
      if (std::find(values.begin(), value, *value) != value) continue;
      std::vector<std::string> names;
      for (std::size_t number = 0; number < values.size(); ++number) {
        if (values[number] == *value) names.push_back(comparison.names[number]);
      }
      table.rows.push_back({value == values.begin() ? field : "",
                            names.size() > 3 ? counted(names.size(), "report")
                                             : fmt::to_string(fmt::join(names, ", ")),
                            value->empty() ? "-" : *value});
    }
  }
  return table;
}

// What stands above the ranking or the table by threads. The first of them has the notes.
Facts opening_facts(const Comparison& comparison, bool of_ranking) {
  const std::size_t baseline = (of_ranking ? comparison.ranked : comparison.tabled).front();
  const SavedReport& first = comparison.reports[baseline];
  const bool is_first = of_ranking || comparison.ranked.empty();
  Facts facts;
  if (of_ranking) facts.emplace_back("Scores", first.scores.value().workload);
  if (!of_ranking) facts.emplace_back("Workload", first.setup.workload.name);
  if (is_first && comparison.same_release)
    facts.emplace_back("Release", first.setup.context.version);
  facts.emplace_back("Ratio", fmt::format("speed over that of {}, so above 1 is faster",
                                          comparison.names[baseline]));
  if (!of_ranking && comparison.speedup_base) {
    facts.emplace_back(
        "Speedup", "over each report's own time on " + counted(*comparison.speedup_base, "thread"));
  }
  if (!is_first) return facts;
  for (const std::string& note : comparison.notes) facts.emplace_back("Note", note);
  return facts;
}

Facts closing_facts(const Comparison& comparison, const std::optional<Gate>& gate) {
  Facts facts;
  if (comparison.differences.empty() && comparison.reports.size() > 1) {
    facts.emplace_back("Context", "the same in every report");
  }
  for (std::size_t number = 0; number < comparison.reports.size(); ++number) {
    for (const std::string& warning : comparison.reports[number].setup.warnings) {
      facts.emplace_back("Warning", comparison.names[number] + ": " + warning);
    }
  }
  if (!gate) return facts;
  for (const std::string& doubt : gate->doubts) facts.emplace_back("Unsure", doubt);
  for (const std::string& failure : gate->failures) facts.emplace_back("Failed", failure);
  if (gate->passed()) {
    facts.emplace_back(
        "Passed", fmt::format("every ratio is at least {}, beyond the noise", gate->threshold));
  }
  return facts;
}

}  // namespace

std::string comparison_table(const Comparison& comparison, const std::optional<Gate>& gate,
                             Style style) {
  std::vector<std::string> parts;
  const auto add = [&](const auto& part) { parts.push_back(lay_out(part, style)); };
  if (!comparison.ranked.empty()) {
    add(opening_facts(comparison, true));
    add(ranking_table(comparison, true));
    add(ranking_table(comparison, false));
  }
  if (!comparison.tabled.empty()) {
    add(opening_facts(comparison, false));
    add(compared_results(comparison));
  }
  // A page goes on to describe each machine in full.
  if (!comparison.differences.empty() && style != Style::html) add(context_differences(comparison));
  if (const Facts closing = closing_facts(comparison, gate); !closing.empty()) add(closing);
  return fmt::to_string(fmt::join(parts, "\n"));
}

}  // namespace nqueens::scaling
