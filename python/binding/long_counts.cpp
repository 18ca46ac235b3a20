// Counts, estimates, and what can be done with checkpoint files.
#include "python/binding/module.hpp"

namespace nqueens::python {
namespace {

using Files = std::vector<nb::bytes>;
using Paths = std::vector<std::filesystem::path>;
using ShardFields = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>;

Paths paths_of(const Files& files) {
  Paths paths;
  for (const nb::bytes& file : files) paths.emplace_back(from_bytes(file));
  return paths;
}

// `Function` is run_count or estimate_count, which take the same arguments.
template <auto Function>
std::unique_ptr<Job> count_job(const Board& board, std::optional<ShardFields> shard,
                               const nb::bytes& label, bool unique, bool verify) {
  CountJob job{.label = from_bytes(label), .unique = unique, .verify = verify};
  if (shard) {
    const auto [index, count, parts] = *shard;
    job.shard = Shard{index, count, parts};
  }
  return as_job<Board, CountJob>(Function)(board, job);
}

std::unique_ptr<Job> status_job(const Files& files) {
  return as_job<Paths>(checkpoint_status)(paths_of(files));
}

std::unique_ptr<Job> merge_job(const Files& files, const nb::bytes& output, bool unique,
                               bool verify) {
  const MergeJob job{.output = from_bytes(output), .unique = unique, .verify = verify};
  return as_job<Paths, MergeJob>(merge_checkpoints)(paths_of(files), job);
}

std::unique_ptr<Job> audit_job(const Files& files, std::uint64_t sample,
                               std::optional<std::uint64_t> seed,
                               const std::vector<std::uint32_t>& tasks) {
  return make_job([=, paths = paths_of(files)](Channel& channel) {
    const auto announce = [&](const AuditForecast& next) { channel.post("forecast", defer(next)); };
    AuditReport report = audit_checkpoints(
        paths, {.sample = sample, .seed = seed, .tasks = tasks, .announce = announce},
        channel.options());
    // The caller is raising an exception and will not see the report.
    if (report.stopped) {
      for (const Mismatch& each : report.mismatches) {
        channel.notice("before it was stopped, the audit found task " + std::to_string(each.task) +
                       " to be wrong in '" + each.file + "'");
      }
    }
    return report;
  });
}

}  // namespace

void bind_long_counts(nb::module_& module) {
  module.def("run_count", &count_job<run_count>);
  module.def("estimate_count", &count_job<estimate_count>);
  module.def("checkpoint_status", &status_job);
  module.def("merge_checkpoints", &merge_job);
  module.def("audit_checkpoints", &audit_job);
}

}  // namespace nqueens::python
