#include <fmt/format.h>
#include <fmt/ranges.h>

#include "bench/report/writers.hpp"
#include "nqueens/units.hpp"
#include "text/units.hpp"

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
  parts.reserve(topology.caches.size());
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

Facts machine_facts(const Context& context) {
  const Topology& topology = context.topology;
  Facts facts{{"CPU", or_unknown(topology.cpu_model)}, {"Cores", cores_of(topology)}};
  if (!topology.core_kinds.empty()) facts.emplace_back("Core types", kinds_of(topology));
  facts.emplace_back("Caches", caches_of(topology));
  facts.emplace_back("Threads", threads_of(context));
  facts.emplace_back("System", system_of(context));
  facts.emplace_back("Build", fmt::format("nqueens {}, {}, {}", context.version, context.compiler,
                                          or_unknown(context.build_type)));
  return facts;
}

Facts setup_facts(const Setup& setup, bool with_workload, bool with_warnings) {
  const WorkloadFacts& workload = setup.workload;
  Facts facts = machine_facts(setup.context);
  const std::string board =
      fmt::format("{}, {} solutions in {}, ", workload.name, to_string(workload.solutions),
                  counted(workload.tasks, "task"));
  facts.emplace(facts.begin(), with_workload ? "Workload" : "Run with",
                fmt::format("{}{}, {}", with_workload ? board : "", workload.simd,
                            setup.pinned ? "pinned" : "not pinned"));
  if (!setup.label.empty()) facts.emplace(facts.begin(), "Label", setup.label);
  if (!with_warnings) return facts;
  for (const std::string& warning : setup.warnings) facts.emplace_back("Warning", warning);
  return facts;
}

std::string rounds_in(const ScalingReport& report) {
  const std::size_t rounds = report.rows.empty() ? 0 : report.rows.front().samples.size();
  std::string table = counted(rounds, "round") + " of the scaling table";
  if (!report.scores) return table;
  const std::string scores =
      counted(report.scores->all_threads.samples.size(), "round") + " of the scores";
  return rounds == 0 ? scores : scores + " and " + table;
}

}  // namespace

std::string cpu_name(const Setup& setup) {
  const std::string& cpu = setup.context.topology.cpu_model;
  return cpu.empty() ? "Unknown CPU" : cpu;
}

std::string machine_name(const Setup& setup) {
  return setup.label.empty() ? cpu_name(setup) : setup.label;
}

Facts info_facts(const Context& context) {
  Facts facts = machine_facts(context);
  facts.emplace(
      facts.end() - 2, "Vectors",
      fmt::format("{} (the first is the default)", fmt::join(context.simd_targets, ", ")));
  return facts;
}

Facts report_facts(const ScalingReport& report, bool with_warnings) {
  Facts facts = setup_facts(report.setup, !report.rows.empty(), with_warnings);
  if (!report.complete) facts.emplace(facts.begin(), "Cut short", "after " + rounds_in(report));
  return facts;
}

Facts report_facts(const StressReport& report, bool with_warnings) {
  Facts facts = setup_facts(report.setup, true, with_warnings);
  facts.emplace_back("Stress", fmt::format("{} for {}", counted(report.threads, "thread"),
                                           format_seconds(report.seconds)));
  if (!report.complete && !report.intervals.empty()) {
    facts.emplace_back("Cut short", "after " + format_seconds(report.intervals.back().end_seconds));
  }
  if (!report.error.empty()) facts.emplace_back("Failed", report.error);
  return facts;
}

}  // namespace nqueens::scaling
