#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bench/compare/writers.hpp"
#include "bench/report/writers.hpp"
#include "text/units.hpp"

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

Table ranking_table(const Comparison& comparison, const std::vector<Rank>& ranking,
                    const char* subject) {
  Table table{.rows = {{"rank", subject, "threads", "score", "ratio", "interval", "verdict"}},
              .text_columns = {1, 6}};
  for (const Rank& rank : ranking) {
    table.rows.push_back({std::to_string(table.rows.size()), comparison.reports[rank.report].name,
                          std::to_string(rank.score.threads), three_digits(rank.score.value)});
    add_ratio_cells(table.rows.back(), rank.ratio, !rank.ratio);
  }
  return table;
}

Table table_by_threads(const Comparison& comparison) {
  Table table{.rows = {{"threads", "report", "median", "solutions/s", "speedup", "efficiency",
                        "ratio", "interval", "verdict"}},
              .text_columns = {1, 8}};
  for (const ComparedRow& row : comparison.rows) {
    table.rows.push_back({std::to_string(row.threads), comparison.reports[row.report].name,
                          format_seconds(row.median_seconds), format_rate(row.solutions_per_second),
                          fmt::format("{:.2f}", row.speedup), format_percent(row.efficiency)});
    add_ratio_cells(table.rows.back(), row.ratio, row.report == comparison.tabled.front());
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
        if (values[number] == *value) names.push_back(comparison.reports[number].name);
      }
      table.rows.push_back({value == values.begin() ? field : "",
                            names.size() > 3 ? counted(names.size(), "report")
                                             : fmt::to_string(fmt::join(names, ", ")),
                            value->empty() ? "-" : *value});
    }
  }
  return table;
}

// The lines above the ranking, or above the table by threads. Whichever comes first has the notes.
Facts opening_facts(const Comparison& comparison, bool of_ranking) {
  const SavedReport& baseline =
      comparison.reports[(of_ranking ? comparison.ranked : comparison.tabled).front()];
  const bool is_first = of_ranking || comparison.ranked.empty();
  Facts facts;
  if (of_ranking) facts.emplace_back("Scores", baseline.scores.value().workload);
  if (!of_ranking) facts.emplace_back("Workload", baseline.setup.workload.name);
  if (is_first && comparison.same_release)
    facts.emplace_back("Release", baseline.setup.context.version);
  facts.emplace_back("Ratio",
                     fmt::format("speed over that of {}, so above 1 is faster", baseline.name));
  if (!of_ranking && comparison.speedup_base) {
    facts.emplace_back(
        "Speedup", "over each report's own time on " + counted(*comparison.speedup_base, "thread"));
  }
  if (!is_first) return facts;
  for (const std::string& note : comparison.notes()) facts.emplace_back("Note", note);
  return facts;
}

Facts closing_facts(const Comparison& comparison) {
  Facts facts;
  if (comparison.differences.empty() && comparison.reports.size() > 1) {
    facts.emplace_back("Context", "the same in every report");
  }
  for (const SavedReport& report : comparison.reports) {
    for (const std::string& warning : report.setup.warnings) {
      facts.emplace_back("Warning", report.name + ": " + warning);
    }
  }
  const std::optional<Gate>& gate = comparison.gate;
  if (!gate) return facts;
  for (const std::string& doubt : gate->doubts) facts.emplace_back("Unsure", doubt);
  for (const std::string& failure : gate->failures) facts.emplace_back("Failed", failure);
  if (gate->passed()) {
    facts.emplace_back(
        "Passed", fmt::format("every ratio is at least {}, beyond the noise", gate->threshold));
  }
  return facts;
}

void add_tables(Document& document, const Comparison& comparison) {
  if (!comparison.ranked.empty()) {
    document.add(opening_facts(comparison, true));
    document.add(ranking_table(comparison, comparison.all_threads, "all threads"));
    document.add(ranking_table(comparison, comparison.one_thread, "one thread"));
  }
  if (!comparison.tabled.empty()) {
    document.add(opening_facts(comparison, false));
    document.add(table_by_threads(comparison));
  }
  // A page needs no list of differences, because it goes on to describe each machine in full.
  if (!comparison.differences.empty() && document.style() != Style::html) {
    document.add(context_differences(comparison));
  }
  if (const Facts closing = closing_facts(comparison); !closing.empty()) document.add(closing);
}

}  // namespace

std::string to_text(const Comparison& comparison, Style style) {
  Document document(style);
  const Comparison named = style == Style::html ? named_by_machine(comparison) : comparison;
  if (style == Style::html) document.add_charts(bar_charts(named));
  add_tables(document, named);
  if (style == Style::html) {
    if (named.tabled.size() > 1) document.add_charts({throughput_chart(named)});
    for (const SavedReport& report : named.reports) {
      document.add_heading(2, report.name);
      add_report(document, report, 3);
    }
  }
  return document.finish(machines_in_words(named) + ": N-Queens benchmark");
}

}  // namespace nqueens::scaling
