// The fields of a report's "context", listed once for both the writer and the reader. Each function
// calls visit(name, variable) for every field. Saved reports have these names, so none may change.
#pragma once

#include "bench/report/report.hpp"

namespace nqueens::scaling {

template <class Visit>
void visit_fields(CoreKind& kind, const Visit& visit) {
  visit("name", kind.name);
  visit("physical_cores", kind.cores);
  visit("logical_cpus", kind.cpus);
}

template <class Visit>
void visit_fields(Cache& cache, const Visit& visit) {
  visit("name", cache.name);
  visit("bytes", cache.bytes);
  visit("count", cache.count);
}

template <class Visit>
void visit_fields(Context& context, const Visit& visit) {
  Topology& topology = context.topology;
  visit("cpu", topology.cpu_model);
  visit("packages", topology.packages);
  visit("numa_nodes", topology.numa_nodes);
  visit("physical_cores", topology.cores);
  visit("logical_cpus", topology.cpus);
  visit("threads_per_core", topology.threads_per_core);
  visit("core_types", topology.core_kinds);
  visit("caches", topology.caches);
  visit("machine_cpus", topology.machine_cpus);
  visit("affinity", topology.affinity);
  visit("quota", context.quota);
  visit("threads_available", context.available_threads);
  visit("governor", context.governor);
  visit("load", context.load);
  visit("system", context.system);
  visit("compiler", context.compiler);
  visit("build_type", context.build_type);
  visit("version", context.version);
  visit("simd_targets", context.simd_targets);
}

template <class Visit>
void visit_fields(Setup& setup, const Visit& visit) {
  visit_fields(setup.context, visit);
  visit("simd", setup.workload.simd);
  visit("pinned", setup.pinned);
  visit("workload", setup.workload.name);
  visit("engine", setup.workload.engine);
  visit("n", setup.workload.n);
  visit("tasks", setup.workload.tasks);
  visit("solutions", setup.workload.solutions);
  visit("label", setup.label);
}

}  // namespace nqueens::scaling
