#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bench/comparison/writers.hpp"
#include "bench/report/wording.hpp"

namespace nqueens::scaling {
namespace {

std::string verdict_words(Verdict verdict) {
  if (verdict == Verdict::unknown) return "too few samples";
  if (verdict == Verdict::within_noise) return "within the noise";
  return verdict == Verdict::faster ? "faster" : "slower";
}

Cells compared_cells(const ComparedRow& row, const Comparison& comparison) {
  Cells cells{std::to_string(row.threads),        comparison.names[row.report],
              format_seconds(row.median_seconds), format_rate(row.solutions_per_second),
              fmt::format("{:.2f}", row.speedup), format_percent(row.efficiency)};
  if (!row.ratio) {
    cells.insert(cells.end(), {"-", "-", row.report == 0 ? "baseline" : "not in the baseline"});
    return cells;
  }
  const std::optional<Bounds>& bounds = row.ratio->bounds;
  cells.insert(cells.end(),
               {fmt::format("{:.3f}", row.ratio->value),
                bounds ? fmt::format("{:.3f} to {:.3f}", bounds->low, bounds->high) : "-",
                verdict_words(row.ratio->verdict())});
  return cells;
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

Facts opening_facts(const Comparison& comparison) {
  const SavedReport& first = comparison.reports.front();
  Facts facts{{"Workload", first.workload}};
  if (comparison.same_release) facts.emplace_back("Release", first.release);
  facts.emplace_back("Ratio", fmt::format("speed over that of {}, so above 1 is faster",
                                          comparison.names.front()));
  if (comparison.speedup_base) {
    facts.emplace_back(
        "Speedup", "over each report's own time on " + counted(*comparison.speedup_base, "thread"));
  }
  for (const std::string& note : comparison.notes) facts.emplace_back("Note", note);
  return facts;
}

Facts closing_facts(const Comparison& comparison, const std::optional<Gate>& gate) {
  Facts facts;
  if (comparison.differences.empty() && comparison.reports.size() > 1) {
    facts.emplace_back("Context", "the same in every report");
  }
  for (std::size_t number = 0; number < comparison.reports.size(); ++number) {
    for (const std::string& warning : comparison.reports[number].warnings) {
      facts.emplace_back("Warning", comparison.names[number] + ": " + warning);
    }
  }
  if (!gate) return facts;
  for (const std::string& doubt : gate->doubts) facts.emplace_back("Unsure", doubt);
  for (const std::string& failure : gate->failures) facts.emplace_back("Failed", failure);
  if (gate->failures.empty()) {
    facts.emplace_back("Passed",
                       fmt::format("no ratio is below {} by more than the noise", gate->threshold));
  }
  return facts;
}

}  // namespace

std::string comparison_table(const Comparison& comparison, const std::optional<Gate>& gate,
                             Style style) {
  std::string text = lay_out(opening_facts(comparison), style) + '\n' +
                     lay_out(compared_results(comparison), style);
  if (!comparison.differences.empty()) {
    text += '\n' + lay_out(context_differences(comparison), style);
  }
  const Facts closing = closing_facts(comparison, gate);
  return closing.empty() ? text : text + '\n' + lay_out(closing, style);
}

}  // namespace nqueens::scaling
