#include "bench/report/records.hpp"

#include <cmath>

#include "bench/report/wording.hpp"
#include "text/escape.hpp"
#include "text/json.hpp"

namespace nqueens::scaling {
namespace {

// Null stands for what is unknown, so that every machine gives the same fields.
Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }
Json or_null(int count) { return count == 0 ? Json() : Json(count); }
Json or_null(const std::optional<double>& value) { return value ? Json(*value) : Json(); }

Json record_of(const Context& context) {
  const Topology& topology = context.topology;
  Json kinds = Json::array();
  for (const CoreKind& kind : topology.core_kinds) {
    kinds.push_back(
        {{"name", kind.name}, {"physical_cores", kind.cores}, {"logical_cpus", kind.cpus}});
  }
  Json caches = Json::array();
  for (const Cache& cache : topology.caches) {
    caches.push_back({{"name", cache.name}, {"bytes", cache.bytes}, {"count", cache.count}});
  }
  return {{"cpu", or_null(topology.cpu_model)},
          {"packages", or_null(topology.packages)},
          {"numa_nodes", or_null(topology.numa_nodes)},
          {"physical_cores", or_null(topology.cores)},
          {"logical_cpus", or_null(topology.cpus)},
          {"threads_per_core", or_null(topology.threads_per_core)},
          {"core_types", kinds},
          {"caches", caches},
          {"machine_cpus", or_null(topology.machine_cpus)},
          {"affinity", or_null(topology.affinity)},
          {"quota", or_null(context.quota)},
          {"threads_available", context.available_threads},
          {"governor", or_null(context.governor)},
          {"load", or_null(context.load)},
          {"system", or_null(context.system)},
          {"compiler", context.compiler},
          {"build_type", or_null(context.build_type)},
          {"version", context.version},
          {"simd_targets", context.simd_targets},
          {"simd", context.simd_targets.at(0)}};
}

Json record_of(const Setup& setup) {
  const WorkloadFacts& workload = setup.workload;
  Json record = record_of(setup.context);
  record["simd"] = workload.simd;
  record["pinned"] = setup.pinned;
  record["workload"] = workload.name;
  record["engine"] = workload.engine;
  record["n"] = workload.n;
  record["tasks"] = workload.tasks;
  record["solutions"] = to_string(workload.solutions);
  record["label"] = or_null(setup.label);
  return record;
}

Json record_of(const Row& row) {
  return {{"threads", row.threads},
          {"threads_ran", row.threads_ran},
          {"samples", row.samples},
          {"median_seconds", row.median_seconds},
          {"spread", row.spread},
          {"solutions_per_second", row.solutions_per_second},
          {"speedup", row.speedup},
          {"efficiency", row.efficiency},
          {"serial_fraction", or_null(row.serial_fraction)},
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
          {"threads", scores.threads},
          {"n", scores.n},
          {"one_thread_spread", spread_record(scores.one_thread)},
          {"all_threads_spread", spread_record(scores.all_threads)},
          {"one_thread_samples", scores.one_thread.samples},
          {"all_threads_samples", scores.all_threads.samples}};
}

// There are thousands of blocks, so each is a short list of rounded numbers.
Json record_of(const std::vector<Block>& blocks) {
  const auto rounded = [](double value, double parts) { return std::round(value * parts) / parts; };
  Json records = Json::array();
  for (const Block& block : blocks) {
    records.push_back({rounded(block.start, 1e6), rounded(block.end, 1e6), block.tasks,
                       rounded(block.speed, 100)});
  }
  return records;
}

Json record_of(const Interval& interval) {
  return {{"end_seconds", interval.end_seconds},
          {"solutions_per_second", interval.solutions_per_second},
          {"relative", interval.relative},
          {"tasks_checked", interval.tasks},
          {"cpu_share", or_null(interval.cpu_share)},
          {"speed", or_null(interval.speed)},
          {"cause", or_null(cause_of(interval))},
          {"clock_mhz", or_null(interval.sensors.megahertz)},
          {"temperature_celsius", or_null(interval.sensors.celsius)}};
}

template <class Item>
Json records_of(const std::vector<Item>& items) {
  Json records = Json::array();
  for (const Item& item : items) records.push_back(record_of(item));
  return records;
}

Json outcome_of(const StressReport& report) {
  return {{"threads", report.threads},
          {"threads_ran", or_null(report.threads_ran.value_or(0))},
          {"seconds", report.seconds},
          {"complete", report.complete},
          {"error", or_null(report.error)}};
}

// One row's cells, by column.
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

std::string to_json(const Context& context) { return json_line(record_of(context)); }

std::string to_json(const ScalingReport& report) {
  return json_line({{"context", record_of(report.setup)},
                    {"complete", report.complete},
                    {"scores", report.scores ? record_of(*report.scores) : Json()},
                    {"results", records_of(report.rows)},
                    {"timeline", records_of(report.timeline)},
                    {"warnings", report.setup.warnings}});
}

std::string to_json(const StressReport& report) {
  Json stress = outcome_of(report);
  stress["intervals"] = records_of(report.intervals);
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

}  // namespace nqueens::scaling
