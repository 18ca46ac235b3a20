// The functions of <nqueens/long_counts.h>.
#include <algorithm>
#include <utility>
#include <vector>

#include "nqueens/long_counts.h"
#include "parallel/api/c_boundary.hpp"

using namespace nqueens;
using namespace nqueens::c_api;

namespace {

std::vector<std::filesystem::path> paths_from(const char* const* files, size_t count) {
  std::vector<std::filesystem::path> paths;
  if (count > 0) required(files, "files");
  for (size_t i = 0; i < count; ++i) paths.emplace_back(&required(files[i], "a file's name"));
  return paths;
}

nq_job job_fields(const nq_job* given) { return given != nullptr ? *given : nq_job{}; }

CountJob count_job_from(const nq_job* given) {
  const nq_job job = job_fields(given);
  CountJob count{
      .label = text_or_empty(job.label), .unique = job.unique != 0, .verify = job.verify != 0};
  if (job.shard_index != 0 || job.shard_count != 0 || job.shard_parts != 0) {
    count.shard = Shard{job.shard_index, job.shard_count, std::max(job.shard_parts, 1U)};
  }
  return count;
}

int turn_for_c(std::optional<Turn> symmetry) {
  if (!symmetry) return NQ_NO_TURN;
  return symmetry == Turn::half ? NQ_HALF_TURN : NQ_QUARTER_TURN;
}

nq_outcome outcome_for_c(const CountOutcome& outcome) {
  return {.complete = outcome.total ? 1 : 0,
          .total = to_c(outcome.total.value_or(0)),
          .partial_sum = to_c(outcome.partial_sum),
          .tasks = outcome.tasks,
          .tasks_done = outcome.tasks_done,
          .tasks_confirmed = outcome.tasks_confirmed,
          .seconds = outcome.seconds,
          .symmetry = turn_for_c(outcome.symmetry)};
}

// A report for C is handed out as the base of one of these, which owns all that it points to.
struct OwnedStatus : nq_checkpoint_report {
  explicit OwnedStatus(CheckpointStatus found) : nq_checkpoint_report{}, status(std::move(found)) {
    for (const RunSummary& run : status.runs) {
      const Provenance& made = run.provenance;
      all_runs.push_back({run.id.c_str(), made.label.c_str(), made.release.c_str(),
                          made.cpu.c_str(), made.simd.c_str(), made.date.c_str(),
                          made.shard.c_str(), run.tasks, run.cpu_seconds});
    }
    static_cast<nq_checkpoint_report&>(*this) = {status.n,
                                                 status.tasks,
                                                 status.tasks_done,
                                                 status.tasks_confirmed,
                                                 status.fraction,
                                                 status.cpu_seconds,
                                                 status.cpu_seconds_left.value_or(-1),
                                                 status.missing.c_str(),
                                                 all_runs.data(),
                                                 all_runs.size(),
                                                 turn_for_c(status.symmetry)};
  }

  CheckpointStatus status;
  std::vector<nq_run> all_runs;
};

struct OwnedAudit : nq_audit_report {
  explicit OwnedAudit(AuditReport found) : nq_audit_report{}, report(std::move(found)) {
    for (const Mismatch& each : report.mismatches) {
      wrong.push_back({each.task, to_c(each.recorded), to_c(each.computed), each.file.c_str(),
                       each.line, each.run.c_str(), each.label.c_str()});
    }
    static_cast<nq_audit_report&>(*this) = {report.n,
                                            report.tasks,
                                            report.tasks_done,
                                            report.seed.value_or(0),
                                            report.checked.data(),
                                            report.checked.size(),
                                            wrong.data(),
                                            wrong.size()};
  }

  AuditReport report;
  std::vector<nq_mismatch> wrong;
};

}  // namespace

nq_status nq_uint128_add(nq_uint128 left, nq_uint128 right, nq_uint128* sum) {
  return guarded([&] {
    const Count total = from_c(left) + from_c(right);
    if (total < from_c(left)) throw std::invalid_argument("the sum passes 2^128");
    required(sum, "sum") = to_c(total);
  });
}

nq_status nq_uint128_from_string(const char* text, nq_uint128* value) {
  return guarded([&] {
    const std::optional<Count> count = parse_count(&required(text, "text"));
    if (!count) throw std::invalid_argument("the text must be a decimal number below 2^128");
    required(value, "value") = to_c(*count);
  });
}

double nq_uint128_to_double(nq_uint128 value) { return to_double(from_c(value)); }

nq_status nq_board_keep_white_rows(nq_board* board, uint32_t mask) {
  return guarded([&] {
    Board& puzzle = required(board, "board");
    puzzle = with_white_rows(puzzle, mask);
  });
}

nq_status nq_run_count(const nq_board* board, const nq_options* options, const nq_job* job,
                       nq_outcome* outcome) {
  return guarded([&] {
    nq_outcome& result = required(outcome, "outcome");
    const CountOutcome found =
        run_count(required(board, "board"), count_job_from(job), options_from(options));
    result = outcome_for_c(found);
    if (found.stopped) throw Cancelled();
  });
}

nq_status nq_merge_checkpoints(const char* const* files, size_t file_count,
                               const nq_options* options, const nq_job* job, nq_outcome* outcome) {
  return guarded([&] {
    nq_outcome& result = required(outcome, "outcome");
    const nq_job known = job_fields(job);
    const CountOutcome found = merge_checkpoints(paths_from(files, file_count),
                                                 {.output = text_or_empty(known.output),
                                                  .unique = known.unique != 0,
                                                  .verify = known.verify != 0},
                                                 options_from(options));
    if (found.stopped) throw Cancelled();
    result = outcome_for_c(found);
    if (!found.total) throw NoResult(NQ_INCOMPLETE, found.missing);
  });
}

nq_status nq_estimate_count(const nq_board* board, const nq_options* options, const nq_job* job,
                            nq_estimate* estimate) {
  return store(estimate, "estimate", [&] {
    const Estimate found =
        estimate_count(required(board, "board"), count_job_from(job), options_from(options));
    return nq_estimate{found.seconds.expected, found.seconds.low, found.seconds.high,
                       found.memory,           found.samples,     found.tasks,
                       found.tasks_done,       found.threads};
  });
}

nq_status nq_checkpoint_status(const char* const* files, size_t file_count,
                               const nq_options* options, nq_checkpoint_report** report) {
  return store(report, "report", [&] {
    return new OwnedStatus(checkpoint_status(paths_from(files, file_count), options_from(options)));
  });
}

void nq_checkpoint_report_destroy(nq_checkpoint_report* report) {
  delete static_cast<OwnedStatus*>(report);
}

nq_status nq_audit_checkpoints(const char* const* files, size_t file_count,
                               const nq_options* options, const nq_job* job,
                               nq_audit_report** report) {
  return store(report, "report", [&] {
    const nq_job known = job_fields(job);
    AuditJob audit;
    if (known.sample != 0) audit.sample = known.sample;
    if (known.has_seed != 0) audit.seed = known.seed;
    if (known.task_count > 0) {
      required(known.tasks, "job.tasks");
      audit.tasks.assign(known.tasks, known.tasks + known.task_count);
    }
    return new OwnedAudit(
        audit_checkpoints(paths_from(files, file_count), audit, options_from(options)));
  });
}

void nq_audit_report_destroy(nq_audit_report* report) { delete static_cast<OwnedAudit*>(report); }
