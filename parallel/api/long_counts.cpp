#include "nqueens/long_counts.hpp"

#include <stdexcept>

#include "core/bits.hpp"
#include "parallel/answers/finer_counts.hpp"
#include "parallel/checkpoint/merge.hpp"
#include "parallel/count/estimate.hpp"
#include "parallel/count/status.hpp"
#include "parallel/count/verify.hpp"

namespace nqueens {

std::string to_string(const Shard& shard) {
  const std::string last =
      shard.parts > 1 ? ".." + std::to_string(std::uint64_t{shard.index} + shard.parts - 1) : "";
  return std::to_string(shard.index) + last + "/" + std::to_string(shard.count);
}

CountOutcome run_count(const Board& board, const CountJob& job, const Options& options) {
  if (board.size() > max_count_size) return run_large_count(board, job, options);

  return run_count(Problem::from(board), job, options);
}

Estimate estimate_count(const Board& board, const CountJob& job, const Options& options) {
  if (board.size() > max_count_size) {
    throw std::invalid_argument("the time of a count can be estimated only for n from 0 to " +
                                std::to_string(max_count_size));
  }

  return estimate_count(Problem::from(board), job, options);
}

Board with_white_rows(Board board, std::uint32_t mask) {
  const int n = Problem::plain(board.size()).n;
  if (mask > low_bits(n)) {
    throw std::invalid_argument("the mask of white rows has a bit beyond the " + std::to_string(n) +
                                " rows of this board: bit r stands for row r, from 0");
  }
  for (int row = 0; row < n; ++row) {
    const int first_of_other_colour = (row + (has_bit(mask, row) ? 1 : 0)) % 2;
    for (int column = first_of_other_colour; column < n; column += 2) board.block({row, column});
  }
  return board;
}

CheckpointStatus checkpoint_status(const std::vector<std::filesystem::path>& files,
                                   const Options& options) {
  return status_of(checkpoint::merge(files, options.notice, options.stop).ledger, options.stop);
}

CountOutcome merge_checkpoints(const std::vector<std::filesystem::path>& files, const MergeJob& job,
                               const Options& options) {
  const auto [plan, ledger] = checkpoint::merge(files, options.notice, options.stop);
  Call call(options, plan->problem().n);
  const CountJob count{.unique = job.unique, .verify = job.verify};
  validate_count(plan->problem(), count);
  // Before the total is checked: records that contradict a published value are the evidence.
  if (!job.output.empty()) checkpoint::save(ledger, job.output, call.notices(), call.stop());
  return outcome_of(ledger, count, call);
}

AuditReport audit_checkpoints(const std::vector<std::filesystem::path>& files, const AuditJob& job,
                              const Options& options) {
  if (job.sample == 0) throw std::invalid_argument("a sample needs at least one record");
  const auto [plan, ledger] = checkpoint::merge(files, options.notice, options.stop);
  Call call(options, plan->problem().n);
  return audit(ledger, job, call);
}

}  // namespace nqueens
