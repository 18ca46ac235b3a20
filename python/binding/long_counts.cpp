// Counts, estimates, and what can be done with checkpoint files.
#include "python/binding/module.hpp"

namespace nqueens::python {
namespace {

using Files = std::vector<nb::bytes>;
using ShardFields = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>;

std::vector<std::filesystem::path> paths_of(const Files& files) {
  std::vector<std::filesystem::path> paths;
  for (const nb::bytes& file : files) paths.emplace_back(from_bytes(file));
  return paths;
}

// `Function` is run_count or estimate_count, which take the same options.
template <auto Function>
std::unique_ptr<Job> start_count(const Settings& settings, const Board& board,
                                 const nb::bytes& checkpoint, std::optional<ShardFields> shard,
                                 const nb::bytes& label, bool unique, bool verify) {
  CountJob job{.label = from_bytes(label), .unique = unique, .verify = verify};
  if (shard) {
    const auto [index, count, parts] = *shard;
    job.shard = Shard{index, count, parts};
  }
  return start(settings, [board, job, file = from_bytes(checkpoint)](Channel& channel) {
    Options options = channel.options();
    options.checkpoint = file;
    return Function(board, job, options);
  });
}

std::unique_ptr<Job> start_status(const Settings& settings, const Files& files) {
  return start(settings, [paths = paths_of(files)](Channel& channel) {
    return checkpoint_status(paths, channel.options());
  });
}

std::unique_ptr<Job> start_merge(const Settings& settings, const Files& files,
                                 const nb::bytes& output, bool unique, bool verify) {
  return start(settings, [=, paths = paths_of(files), to = from_bytes(output)](Channel& channel) {
    return merge_checkpoints(paths, {.output = to, .unique = unique, .verify = verify},
                             channel.options());
  });
}

std::unique_ptr<Job> start_audit(const Settings& settings, const Files& files, std::uint64_t sample,
                                 std::optional<std::uint64_t> seed,
                                 const std::vector<std::uint32_t>& tasks) {
  return start(settings, [=, paths = paths_of(files)](Channel& channel) {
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
  module.def("run_count", &start_count<run_count>);
  module.def("estimate_count", &start_count<estimate_count>);
  module.def("checkpoint_status", &start_status);
  module.def("merge_checkpoints", &start_merge);
  module.def("audit_checkpoints", &start_audit);
}

}  // namespace nqueens::python
