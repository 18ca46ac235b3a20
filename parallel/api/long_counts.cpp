#include "nqueens/long_counts.hpp"

#include <stdexcept>

#include "core/bits.hpp"
#include "core/engines.hpp"
#include "parallel/answers/finer_counts.hpp"
#include "parallel/api/settings.hpp"
#include "parallel/checkpoint/merge.hpp"
#include "parallel/count/estimate.hpp"
#include "parallel/count/status.hpp"
#include "parallel/count/verify.hpp"

namespace nqueens {

std::string to_string(Engine engine) { return std::string(engine_name(engine)); }

std::string to_string(const Shard& shard) {
  const std::string last =
      shard.parts > 1 ? ".." + std::to_string(std::uint64_t{shard.index} + shard.parts - 1) : "";
  return std::to_string(shard.index) + last + "/" + std::to_string(shard.count);
}

CountOutcome run_count(const Board& board, const CountOptions& options) {
  if (board.size() > max_count_size) return run_large_count(board, options);
  const Problem problem = Problem::from(board);
  return run_count(problem, settings_for(options, board.size()));
}

Estimate estimate_count(const Board& board, const CountOptions& options) {
  if (board.size() > max_count_size) {
    throw std::invalid_argument("the time of a count can be estimated only for n from 0 to " +
                                std::to_string(max_count_size));
  }
  const Problem problem = Problem::from(board);
  return estimate_count(problem, settings_for(options, board.size()));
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
                                   const WorkOptions& options) {
  const NoticeSink notice = options.notice ? NoticeSink(std::cref(options.notice)) : NoticeSink();
  return status_of(checkpoint::merge(files, notice, options.stop).ledger, options.stop);
}

CountOutcome merge_checkpoints(const std::vector<std::filesystem::path>& files,
                               const MergeOptions& options) {
  CountSettings settings = settings_for(options.work);
  settings.unique = options.unique;
  settings.verify = options.verify;
  const auto [plan, ledger] = checkpoint::merge(files, settings.notice, settings.stop);
  validate_count(plan->problem(), settings);
  // Before the total is checked: records that contradict a published value are the evidence.
  if (!options.output.empty()) {
    checkpoint::save(ledger, options.output, settings.notice, settings.stop);
  }
  settings.progress = progress_for(options.work, plan->problem().n);
  return outcome_of(ledger, settings);
}

AuditReport audit_checkpoints(const std::vector<std::filesystem::path>& files,
                              const AuditOptions& options) {
  if (options.sample == 0) throw std::invalid_argument("a sample needs at least one record");
  CountSettings settings = settings_for(options.work);
  const auto [plan, ledger] = checkpoint::merge(files, settings.notice, settings.stop);
  settings.progress = progress_for(options.work, plan->problem().n);
  return audit(ledger, options, settings);
}

}  // namespace nqueens
