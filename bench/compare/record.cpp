#include <algorithm>

#include "bench/compare/writers.hpp"
#include "text/json.hpp"

namespace nqueens::scaling {
namespace {

Json verdict_key(const std::optional<SpeedRatio>& ratio) {
  const Verdict verdict = ratio ? ratio->verdict() : Verdict::unknown;
  if (verdict == Verdict::unknown) return nullptr;
  if (verdict == Verdict::within_noise) return "within_noise";
  return verdict == Verdict::faster ? "faster" : "slower";
}

// The keys start with `prefix`.
void add_ratio(Json& record, const std::string& prefix, const std::optional<SpeedRatio>& ratio) {
  const Bounds* const bounds = ratio && ratio->bounds ? &*ratio->bounds : nullptr;
  record[prefix + "ratio"] = ratio ? Json(ratio->value) : Json();
  record[prefix + "ratio_low"] = bounds ? Json(bounds->low) : Json();
  record[prefix + "ratio_high"] = bounds ? Json(bounds->high) : Json();
  record[prefix + "verdict"] = verdict_key(ratio);
}

Json compared_record(const ComparedRow& row) {
  Json record{{"threads", row.threads},
              {"median_seconds", row.median_seconds},
              {"solutions_per_second", row.solutions_per_second},
              {"speedup", row.speedup},
              {"efficiency", row.efficiency}};
  add_ratio(record, "", row.ratio);
  return record;
}

Json ranking_records(const Comparison& comparison) {
  Json records = Json::array();
  for (const Rank& rank : comparison.all_threads) {
    const SavedReport& report = comparison.reports[rank.report];
    const Rank& on_one = *std::ranges::find(comparison.one_thread, rank.report, &Rank::report);
    Json record{{"label", report.name},
                {"one_thread", on_one.score.value},
                {"all_threads", rank.score.value},
                {"threads", rank.score.threads},
                {"workload", report.scores.value().workload},
                {"file", report.file}};
    add_ratio(record, "one_thread_", on_one.ratio);
    add_ratio(record, "all_threads_", rank.ratio);
    records.push_back(record);
  }
  return records;
}

}  // namespace

std::string to_json(const Comparison& comparison) {
  Json reports = Json::array();
  for (const SavedReport& report : comparison.reports) {
    reports.push_back({{"name", report.name},
                       {"file", report.file},
                       {"label", report.setup.label.empty() ? Json() : Json(report.setup.label)},
                       {"version", report.setup.context.version},
                       {"complete", report.complete},
                       {"results", Json::array()},
                       {"warnings", report.setup.warnings}});
  }
  for (const ComparedRow& row : comparison.rows) {
    reports[row.report]["results"].push_back(compared_record(row));
  }
  Json differences = Json::object();
  for (const auto& [field, values] : comparison.differences) differences[field] = values;
  Json outcome;
  if (const std::optional<Gate>& gate = comparison.gate) {
    outcome = {{"fail_below", gate->threshold},
               {"passed", gate->passed()},
               {"failures", gate->failures},
               {"doubts", gate->doubts}};
  }
  const std::optional<int>& base = comparison.speedup_base;
  Json board;
  if (!comparison.tabled.empty())
    board = comparison.reports[comparison.tabled[0]].setup.workload.name;
  return json_line({{"ranking", ranking_records(comparison)},
                    {"workload", board},
                    {"same_release", comparison.same_release},
                    {"speedup_base_threads", base ? Json(*base) : Json()},
                    {"reports", reports},
                    {"differences", differences},
                    {"notes", comparison.notes()},
                    {"gate", outcome}});
}

}  // namespace nqueens::scaling
