#include "bench/report/records.hpp"

#include <nlohmann/json.hpp>

#include "bench/report/escape.hpp"
#include "core/engines.hpp"

namespace nqueens::scaling {
namespace {

using Json = nlohmann::ordered_json;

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
          {"tasks_checked", interval.tasks}};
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

std::string line_of(const Json& json) {
  return json.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

// A list's items are set apart by semicolons, and an object's values by spaces.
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

// `blank` names the columns even if there are no records.
std::string csv_of(const Json& records, Json blank, Json shared, const Setup& setup) {
  shared.update(record_of(setup));
  shared["warnings"] = setup.warnings;
  blank.update(shared);
  std::string text;
  for (const auto& column : blank.items()) text += column.key() + ',';
  text.back() = '\n';
  for (Json record : records) {
    record.update(shared);
    for (const Json& value : record) {
      text += (value.is_number() ? value.dump() : csv_field(flattened(value))) + ',';
    }
    text.back() = '\n';
  }
  return text;
}

}  // namespace

std::string to_json(const Context& context) { return line_of(record_of(context)); }

std::string to_json(const ScalingReport& report) {
  return line_of({{"context", record_of(report.setup)},
                  {"results", records_of(report.rows)},
                  {"warnings", report.setup.warnings}});
}

std::string to_json(const StressReport& report) {
  Json stress = outcome_of(report);
  stress["intervals"] = records_of(report.intervals);
  return line_of({{"context", record_of(report.setup)},
                  {"stress", stress},
                  {"warnings", report.setup.warnings}});
}

std::string to_csv(const ScalingReport& report) {
  return csv_of(records_of(report.rows), record_of(Row{}), Json::object(), report.setup);
}

std::string to_csv(const StressReport& report) {
  return csv_of(records_of(report.intervals), record_of(Interval{}), outcome_of(report),
                report.setup);
}

}  // namespace nqueens::scaling
