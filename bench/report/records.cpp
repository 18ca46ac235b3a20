#include "bench/report/records.hpp"

#include <cmath>

#include "bench/report/fields.hpp"
#include "text/escape.hpp"
#include "text/json.hpp"

namespace nqueens::scaling {
namespace {

// What is unknown is written as null, so that every machine gives the same fields.
Json record_of(const std::string& text) { return text.empty() ? Json() : Json(text); }
Json record_of(int count) { return count == 0 ? Json() : Json(count); }
Json record_of(std::optional<double> value) { return value ? Json(*value) : Json(); }
Json record_of(bool flag) { return flag; }
Json record_of(std::uint64_t count) { return count; }
Json record_of(Count count) { return to_string(count); }

Json record_of(const Row& row) {
  return {{"threads", row.threads},
          {"threads_ran", row.threads_ran},
          {"samples", row.samples},
          {"median_seconds", row.median_seconds},
          {"spread", row.spread},
          {"solutions_per_second", row.solutions_per_second},
          {"speedup", row.speedup},
          {"efficiency", row.efficiency},
          {"serial_fraction", record_of(row.serial_fraction)},
          {"lost_idle", row.lost_idle},
          {"lost_slower", row.lost_slower},
          {"busy_seconds", row.busy_seconds},
          {"cpu_share", row.cpu_share}};
}

Json spread_record(const Score& score) {
  return score.samples.size() > 1 ? Json(spread_of(score.samples)) : Json();
}

Json record_of(const Scores& scores) {
  return {{"workload", scores.workload},
          {"one_thread", scores.one_thread.value},
          {"all_threads", scores.all_threads.value},
          {"threads", scores.all_threads.threads},
          {"n", scores.n},
          {"one_thread_spread", spread_record(scores.one_thread)},
          {"all_threads_spread", spread_record(scores.all_threads)},
          {"one_thread_samples", scores.one_thread.samples},
          {"all_threads_samples", scores.all_threads.samples}};
}

// A timeline has thousands of blocks, so each is a short list of rounded numbers.
Json record_of(const Block& block) {
  const auto rounded = [](double value, double parts) { return std::round(value * parts) / parts; };
  return {rounded(block.start, 1e6), rounded(block.end, 1e6), block.tasks,
          rounded(block.speed, 100)};
}

Json record_of(const Interval& interval) {
  return {{"end_seconds", interval.end_seconds},
          {"solutions_per_second", interval.solutions_per_second},
          {"relative", interval.relative},
          {"tasks_checked", interval.tasks},
          {"cpu_share", record_of(interval.cpu_share)},
          {"speed", record_of(interval.speed)},
          {"cause", record_of(interval.cause())},
          {"clock_mhz", record_of(interval.sensors.megahertz)},
          {"temperature_celsius", record_of(interval.sensors.celsius)}};
}

// Any of the structs that fields.hpp lists. It is a copy, because visit_fields takes no constant.
template <class Struct>
Json record_of(Struct value);

template <class Item>
Json record_of(const std::vector<Item>& items) {
  Json records = Json::array();
  for (const Item& item : items) records.push_back(record_of(item));
  return records;
}

template <class Struct>
Json record_of(Struct value) {
  Json record;
  visit_fields(value,
               [&](const char* name, const auto& field) { record[name] = record_of(field); });
  return record;
}

Json outcome_of(const StressReport& report) {
  return {{"threads", report.threads},
          {"threads_ran", record_of(report.threads_ran.value_or(0))},
          {"seconds", report.seconds},
          {"complete", report.complete},
          {"error", record_of(report.error)}};
}

// For one cell: null is empty, a list's items are set apart by semicolons, an object's by spaces.
std::string flattened(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_string()) return value.get<std::string>();
  if (value.is_primitive()) return value.dump();
  std::string text;
  for (const Json& item : value) {
    if (!text.empty()) text += value.is_array() ? ';' : ' ';
    text += flattened(item);
  }
  return text;
}

// A CSV row is an object, with a key for each column. This adds the columns that every row has.
Json csv_cells(Json cells, const Setup& setup) {
  cells.update(record_of(setup));
  cells["warnings"] = setup.warnings;
  return cells;
}

// The columns of a record, with nothing in them.
Json emptied(Json record) {
  for (Json& value : record) value = nullptr;
  return record;
}

Json scaling_cells(const ScalingReport& report, const Json& row) {
  Json cells = csv_cells(row, report.setup);
  const Json scores = report.scores ? record_of(*report.scores) : emptied(record_of(Scores{}));
  for (const auto& column : scores.items()) cells["score_" + column.key()] = column.value();
  cells["complete"] = report.complete;
  return cells;
}

Json stress_cells(const StressReport& report, const Interval& interval) {
  Json cells = record_of(interval);
  cells.update(outcome_of(report));
  return csv_cells(cells, report.setup);
}

std::string names_line(const Json& cells) {
  std::string text;
  for (const auto& column : cells.items()) text += column.key() + ',';
  text.back() = '\n';
  return text;
}

std::string values_line(const Json& cells) {
  std::string text;
  for (const Json& value : cells) {
    text += (value.is_number() ? value.dump() : csv_field(flattened(value))) + ',';
  }
  text.back() = '\n';
  return text;
}

}  // namespace

std::string to_json(const Context& context) {
  Json record = record_of(context);
  record["simd"] = context.simd_targets.at(0);
  return json_line(record);
}

std::string to_json(const ScalingReport& report) {
  return json_line({{"context", record_of(report.setup)},
                    {"complete", report.complete},
                    {"scores", report.scores ? record_of(*report.scores) : Json()},
                    {"results", record_of(report.rows)},
                    {"timeline", record_of(report.timeline)},
                    {"warnings", report.setup.warnings}});
}

std::string to_json(const StressReport& report) {
  Json stress = outcome_of(report);
  stress["intervals"] = record_of(report.intervals);
  return json_line({{"context", record_of(report.setup)},
                    {"stress", stress},
                    {"warnings", report.setup.warnings}});
}

std::string to_csv(const ScalingReport& report) {
  const Json scores_alone = scaling_cells(report, emptied(record_of(Row{})));
  std::string text = names_line(scores_alone);
  for (const Row& row : report.rows) text += values_line(scaling_cells(report, record_of(row)));
  if (report.rows.empty()) text += values_line(scores_alone);
  return text;
}

std::string csv_header(const StressReport& report) { return names_line(stress_cells(report, {})); }

std::string csv_row(const StressReport& report, const Interval& interval) {
  Json cells = stress_cells(report, interval);
  cells["complete"] = nullptr;
  return values_line(cells);
}

std::string csv_last_row(const StressReport& report) {
  if (!report.intervals.empty() && report.intervals.back().is_last) {
    return values_line(stress_cells(report, report.intervals.back()));
  }
  Json cells = stress_cells(report, {});
  cells.update(emptied(record_of(Interval{})));
  return values_line(cells);
}

Facts context_fields(const Setup& setup) {
  const Json record = record_of(setup);
  Facts fields;
  for (const auto& field : record.items())
    fields.emplace_back(field.key(), flattened(field.value()));
  return fields;
}

}  // namespace nqueens::scaling
