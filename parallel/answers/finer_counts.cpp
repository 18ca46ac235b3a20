#include "parallel/answers/finer_counts.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <stdexcept>

#include "core/bits.hpp"
#include "core/symmetry.hpp"
#include "nqueens/answers.hpp"
#include "parallel/count/totals.hpp"

namespace nqueens {
namespace {

Count count_whole(SolutionSet& solutions) {
  AnswerProgress progress(solutions.options(), AnswerProgress::Pace::steady);
  const Count total = solutions.count(solutions.whole(), progress);
  progress.finish();
  return total;
}

}  // namespace

Count count_large_board(const Board& board, const Options& options) {
  SolutionSet solutions(board, options);
  return count_whole(solutions);
}

CountOutcome run_large_count(const Board& board, const CountOptions& options) {
  require_countable(board);
  if (options.shard || options.unique || options.verify) {
    throw std::invalid_argument("a count above n = " + std::to_string(max_count_size) +
                                " cannot be sharded, verified or taken up to symmetry");
  }
  const WorkOptions& work = options.work;
  Simd::named(work.simd);  // refuses a name that is no target's
  Options plain{.threads = work.threads,
                .engine = options.engine,
                .memory = work.memory,
                .checkpoint = options.checkpoint,
                .stop = work.stop,
                .notice = work.notice};
  if (work.progress) {
    plain.progress = [&](const Progress& now) {
      work.progress({.fraction = now.fraction,
                     .seconds = now.seconds,
                     .seconds_left = now.seconds_left,
                     .n = board.size()});
    };
  }
  const Stopwatch clock;
  CountOutcome outcome{.sum = 0, .n = board.size(), .simd = "scalar"};
  try {
    SolutionSet solutions(board, plain);
    outcome.threads = solutions.threads_for_remainder();
    outcome.sum = count_whole(solutions);
    outcome.complete = true;
  } catch (const Cancelled&) {
    outcome.stopped = true;
  }
  outcome.seconds = clock.seconds();
  return outcome;
}

Count count_symmetric(int n, Turn turn, const Options& options) {
  validate_answer_options(options);
  if (turn != Turn::half && turn != Turn::quarter) {
    throw std::invalid_argument("the turn must be a half or a quarter");
  }
  const auto plan = make_symmetric_plan(n, turn);
  throw_if_stopped(options.stop);
  AnswerProgress progress(options, AnswerProgress::Pace::steady);
  const Resources resources =
      allot(*plan, options.threads, options.memory, Simd::best(), options.notice);
  const Count total = run_with_progress(*plan, resources, options.stop, progress);
  progress.finish();
  return total;
}

std::vector<Count> count_by_column(const Board& board, const Options& options) {
  SolutionSet solutions(board, options);
  return count_by_column(solutions);
}

std::vector<Count> count_by_column(SolutionSet& solutions) {
  const Board& board = solutions.board();
  const Grid& whole = solutions.whole();
  const int n = board.size();
  std::vector<Count> counts(n);
  AnswerProgress progress(solutions.options(), AnswerProgress::Pace::steady);
  const auto fixed = std::ranges::find(board.queens(), 0, &Square::row);
  const bool has_choice = n > 0 && fixed == board.queens().end();
  if (n > 0 && !has_choice) counts[fixed->column] = solutions.count(whole, progress);
  // A mirror pairs the solutions of a plain board, so its right half follows from its left.
  const bool mirrors = board.is_plain();
  std::uint64_t columns = has_choice ? whole.allowed[0] : 0;
  if (mirrors) columns &= low_bits((n + 1) / 2);
  const double share = 1.0 / std::max(std::popcount(columns), 1);
  double done = 0;
  for (const int column : bits_of(columns)) {
    progress.cover(done, done + share);
    done += share;
    Grid part = whole;
    part.place({0, column});
    counts[whole.columns[column]] = solutions.count(part, progress);
    if (mirrors) counts[n - 1 - column] = counts[column];
  }
  if (mirrors && n > 0) {
    check_total(Problem::plain(n), std::accumulate(counts.begin(), counts.end(), Count()));
  }
  progress.finish();
  return counts;
}

}  // namespace nqueens
