#include "nqueens/long_counts.hpp"

#include <stdexcept>

#include "core/bits.hpp"
#include "parallel/checkpoint/merge.hpp"
#include "parallel/count/counting.hpp"
#include "parallel/count/status.hpp"
#include "parallel/count/totals.hpp"
#include "parallel/count/verify.hpp"

namespace nqueens {

CountOutcome run_count(const Board& board, const CountJob& job, const Options& options) {
  return run_count(Problem::from(board), job, options);
}

std::vector<std::string> checks_on_total(const Board& board, Count total) {
  return check_total(Problem::from(board), total);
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
  const checkpoint::Merged merged = checkpoint::merge(files, options.notice, options.stop);
  return status_of(merged.ledger, options.stop, merged.histories, options.notice);
}

CountOutcome merge_checkpoints(const std::vector<std::filesystem::path>& files, const MergeJob& job,
                               const Options& options) {
  const checkpoint::Merged merged = checkpoint::merge(files, options.notice, options.stop);
  const checkpoint::Ledger& ledger = merged.ledger;
  const Plan& plan = ledger.plan();
  Call call(options, plan.problem().n);
  const CountJob count{.unique = job.unique, .verify = job.verify, .symmetry = plan.symmetry()};
  validate_count(plan.problem(), count);
  if (job.on_status) job.on_status(status_of(ledger, call.stop(), merged.histories));
  // Before the total is checked: records that contradict a published value are the evidence.
  if (!job.output.empty()) checkpoint::save(ledger, job.output, call.notices(), call.stop());
  return outcome_of(ledger, count, call);
}

AuditReport audit_checkpoints(const std::vector<std::filesystem::path>& files, const AuditJob& job,
                              const Options& options) {
  if (job.sample == 0) throw std::invalid_argument("a sample needs at least one record");
  const checkpoint::Merged merged = checkpoint::merge(files, options.notice, options.stop);
  Call call(options, merged.plan->problem().n);
  return audit(merged.ledger, job, call);
}

}  // namespace nqueens
