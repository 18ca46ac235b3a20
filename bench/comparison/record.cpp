#include "bench/comparison/writers.hpp"
#include "bench/report/text/json.hpp"

namespace nqueens::scaling {
namespace {

Json verdict_key(const std::optional<SpeedRatio>& ratio) {
  const Verdict verdict = ratio ? ratio->verdict() : Verdict::unknown;
  if (verdict == Verdict::unknown) return nullptr;
  if (verdict == Verdict::within_noise) return "within_noise";
  return verdict == Verdict::faster ? "faster" : "slower";
}

Json compared_record(const ComparedRow& row) {
  const Bounds* const bounds = row.ratio && row.ratio->bounds ? &*row.ratio->bounds : nullptr;
  return {{"threads", row.threads},
          {"median_seconds", row.median_seconds},
          {"solutions_per_second", row.solutions_per_second},
          {"speedup", row.speedup},
          {"efficiency", row.efficiency},
          {"ratio", row.ratio ? Json(row.ratio->value) : Json()},
          {"ratio_low", bounds ? Json(bounds->low) : Json()},
          {"ratio_high", bounds ? Json(bounds->high) : Json()},
          {"verdict", verdict_key(row.ratio)}};
}

}  // namespace

std::string to_json(const Comparison& comparison, const std::optional<Gate>& gate) {
  Json reports = Json::array();
  for (const SavedReport& report : comparison.reports) {
    reports.push_back({{"name", comparison.names[reports.size()]},
                       {"file", report.file},
                       {"label", report.label.empty() ? Json() : Json(report.label)},
                       {"version", report.release},
                       {"results", Json::array()},
                       {"warnings", report.warnings}});
  }
  for (const ComparedRow& row : comparison.rows) {
    reports[row.report]["results"].push_back(compared_record(row));
  }
  Json differences = Json::object();
  for (const auto& [field, values] : comparison.differences) differences[field] = values;
  Json outcome;
  if (gate) {
    outcome = {{"fail_below", gate->threshold},
               {"passed", gate->failures.empty()},
               {"failures", gate->failures}};
  }
  const std::optional<int>& base = comparison.speedup_base;
  return json_line({{"workload", comparison.reports.front().workload},
                    {"same_release", comparison.same_release},
                    {"speedup_base_threads", base ? Json(*base) : Json()},
                    {"reports", reports},
                    {"differences", differences},
                    {"notes", comparison.notes},
                    {"gate", outcome}});
}

}  // namespace nqueens::scaling
