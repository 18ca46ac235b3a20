#include "bench/report/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/report/text/escape.hpp"
#include "parallel/run/machine.hpp"

namespace nqueens::scaling {
namespace {

std::string or_unknown(const std::string& text) { return text.empty() ? "unknown" : text; }

std::string listed(const std::vector<std::string>& parts) {
  return or_unknown(fmt::to_string(fmt::join(parts, ", ")));
}

std::string cores_of(const Topology& topology) {
  if (topology.cores == 0) return "unknown without hwloc";
  std::vector<std::string> parts{
      fmt::format("{} physical, {} logical", topology.cores, topology.cpus),
      topology.threads_per_core > 1 ? fmt::format("{}-way SMT", topology.threads_per_core)
                                    : "no SMT"};
  if (topology.packages > 1) parts.push_back(counted(topology.packages, "package"));
  if (topology.numa_nodes > 1) parts.push_back(counted(topology.numa_nodes, "NUMA node"));
  return listed(parts);
}

std::string kinds_of(const Topology& topology) {
  std::vector<std::string> parts;
  parts.reserve(topology.core_kinds.size());
  for (const CoreKind& kind : topology.core_kinds) {
    parts.push_back(fmt::format("{} x {} ({} logical)", kind.cores, kind.name, kind.cpus));
  }
  return listed(parts);
}

std::string caches_of(const Topology& topology) {
  std::vector<std::string> parts;
  for (const Cache& cache : topology.caches) {
    parts.push_back(fmt::format("{} {} x {}", cache.name, cache.count,
                                describe_bytes(cache.bytes, Rounding::none)));
  }
  return listed(parts);
}

std::string threads_of(const Context& context) {
  const Topology& topology = context.topology;
  std::vector<std::string> parts{fmt::format("{} available", context.available_threads)};
  if (!topology.affinity.empty()) {
    parts.push_back(
        fmt::format("affinity {} of {}", topology.affinity, counted(topology.machine_cpus, "CPU")));
  }
  parts.push_back(context.quota ? fmt::format("CPU quota {:.4g}", *context.quota) : "no quota");
  return listed(parts);
}

std::string system_of(const Context& context) {
  return fmt::format("{}, governor {}, load {}", or_unknown(context.system),
                     or_unknown(context.governor),
                     context.load ? fmt::format("{:.2f}", *context.load) : "unknown");
}

}  // namespace

std::string format_seconds(double seconds) { return format_duration(seconds, Precision::measured); }

std::string cause_of(const Interval& interval) {
  if (interval.lost_cpu()) return interval.ran_slower() ? "both" : "load";
  return interval.ran_slower() ? "throttling" : "";
}

Facts machine_facts(const Context& context) {
  const Topology& topology = context.topology;
  Facts facts{{"CPU", or_unknown(topology.cpu_model)}, {"Cores", cores_of(topology)}};
  if (!topology.core_kinds.empty()) facts.emplace_back("Core types", kinds_of(topology));
  facts.emplace_back("Caches", caches_of(topology));
  facts.emplace_back("Threads", threads_of(context));
  facts.emplace_back("System", system_of(context));
  facts.emplace_back("Build", fmt::format("nqueens {}, {}, {}", context.version, context.compiler,
                                          or_unknown(context.build_type)));
  for (auto& [name, value] : facts) value = printable(value);
  return facts;
}

Facts setup_facts(const Setup& setup) {
  const Workload& workload = setup.workload;
  Facts facts = machine_facts(setup.context);
  facts.emplace(
      facts.begin(), "Workload",
      fmt::format("{}, {} in {}, {}, {}", workload.name(),
                  to_string(workload.solutions) + " solutions", counted(workload.tasks, "task"),
                  workload.worker.simd.name, setup.pinned ? "pinned" : "not pinned"));
  if (!setup.label.empty()) facts.emplace(facts.begin(), "Label", printable(setup.label));
  return facts;
}

}  // namespace nqueens::scaling
