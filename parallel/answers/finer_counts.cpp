#include <algorithm>
#include <bit>
#include <numeric>
#include <stdexcept>

#include "core/bits.hpp"
#include "nqueens/answers.hpp"
#include "parallel/answers/solution_set.hpp"
#include "parallel/count/counting.hpp"
#include "parallel/count/totals.hpp"

namespace nqueens {

Count count_symmetric(int n, Turn turn, const Options& options) {
  Call(options, n).refuse_checkpoint();
  const CountOutcome outcome = run_count(Problem::plain(n), {.symmetry = turn}, options);
  if (!outcome.total) throw Cancelled();
  return *outcome.total;
}

std::vector<Count> count_by_column(const Board& board, const Options& options) {
  Call call(options, board.size());
  call.refuse_checkpoint();
  SolutionSet solutions(board, call);
  const Grid& whole = solutions.whole();
  const int n = board.size();
  std::vector<Count> counts(n);
  call.progress().begin(Stage::counting, 0);
  const auto fixed = std::ranges::find(board.queens(), 0, &Square::row);
  const bool has_choice = n > 0 && fixed == board.queens().end();
  if (n > 0 && !has_choice) counts[fixed->column] = solutions.count(whole, Stage::counting, 1);
  // A mirror pairs the solutions of a plain board, so its right half follows from its left.
  const bool mirrors = board.is_plain();
  std::uint64_t columns = has_choice ? whole.allowed[0] : 0;
  if (mirrors) columns &= low_bits((n + 1) / 2);
  const double share = 1.0 / std::max(std::popcount(columns), 1);
  double done = 0;
  for (const int column : bits_of(columns)) {
    done += share;
    Grid part = whole;
    part.place({0, column});
    counts[whole.columns[column]] = solutions.count(part, Stage::counting, std::min(done, 0.999));
    if (mirrors) counts[n - 1 - column] = counts[column];
  }
  if (mirrors && n > 0) {
    check_total(Problem::plain(n), std::accumulate(counts.begin(), counts.end(), Count()));
  }
  call.progress().finish();
  return counts;
}

}  // namespace nqueens
