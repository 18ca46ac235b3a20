#include "bench/report/records.hpp"

#include <utility>

#include "bench/report/text/escape.hpp"
#include "bench/report/text/json.hpp"
#include "bench/report/wording.hpp"
#include "core/engines.hpp"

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
  const Workload& workload = setup.workload;
  Json record = record_of(setup.context);
  record["simd"] = workload.worker.simd.name;
  record["pinned"] = setup.pinned;
  record["workload"] = workload.name();
  record["engine"] = engine_name(workload.engine);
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
          {"busy_seconds", row.busy_seconds}};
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

// One row's cells, by column. Columns added since release 1.0 go last, so the others keep their
// places.
Json csv_cells(Json cells, const Setup& setup) {
  cells.update(record_of(setup));
  cells["warnings"] = setup.warnings;
  for (const char* added :
       {"label", "cpu_share", "speed", "cause", "clock_mhz", "temperature_celsius"}) {
    if (!cells.contains(added)) continue;
    Json value = cells[added];
    cells.erase(added);
    cells[added] = std::move(value);
  }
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
                    {"results", records_of(report.rows)},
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
  std::string text = names_line(csv_cells(record_of(Row{}), report.setup));
  for (const Row& row : report.rows) text += values_line(csv_cells(record_of(row), report.setup));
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
  const Json measured = record_of(Interval{});
  for (const auto& column : measured.items()) cells[column.key()] = nullptr;
  return values_line(cells);
}

}  // namespace nqueens::scaling
