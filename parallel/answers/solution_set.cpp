#include "parallel/answers/solution_set.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "core/bits.hpp"
#include "core/puzzle/matching.hpp"
#include "parallel/answers/large_board.hpp"
#include "parallel/count/counting.hpp"
#include "parallel/run/threads.hpp"

namespace nqueens {
namespace {

Problem problem_of_grid(const Grid& grid) {
  Problem problem = Problem::plain(grid.size());
  for (int row = 0; row < grid.size(); ++row) {
    problem.allowed[row] = static_cast<std::uint32_t>(grid.allowed[row]);
  }
  return problem;
}

}  // namespace

void require_countable(const Board& board) {
  const int n = board.size();
  if (n <= max_count_size) return;
  std::vector<bool> is_empty(n, true);
  for (const Square queen : board.queens()) is_empty[queen.row] = false;
  const auto empty_rows = std::count(is_empty.begin(), is_empty.end(), true);
  if (n <= max_count_puzzle_size && empty_rows <= max_count_size) return;
  throw std::invalid_argument(
      "to count or list, n must be from 0 to " + std::to_string(max_count_size) + ", or up to " +
      std::to_string(max_count_puzzle_size) + " with at most " + std::to_string(max_count_size) +
      " empty rows: this board has n = " + std::to_string(n) + " with " +
      std::to_string(empty_rows) + " empty");
}

SolutionSet::SolutionSet(const Board& board, Call& call) : board_(board), call_(call) {
  require_countable(board);

  if (board.size() <= max_count_size) {
    whole_ = Grid::of_whole(board);
    if (board.is_plain()) return;
  } else {
    remainder_.emplace(board);
    whole_ = remainder_->has_clash() ? Grid{{0}, {0}, {0}} : remainder_->grid();
    constexpr int rows_worth_threads = 13;
    if (whole_.size() >= rows_worth_threads) {
      threads_ = usable_threads(call.options().threads, call.notices());
    }
  }
  FreeSquares free(whole_);
  if (!narrow_by_matching(free, call.stop())) free.squares.clear();
  whole_ = free.narrowed(whole_);
}

Count SolutionSet::count(const Grid& part, Stage stage, double until) {
  const Engine engine = call_.options().engine;
  if (remainder_ && engine == Engine::join) {
    throw std::invalid_argument("the join engine counts only up to n = " +
                                std::to_string(max_count_size) + ": leave the engine out");
  }
  throw_if_stopped(call_.stop());
  if (std::ranges::count(part.allowed, 0) != 0) return 0;
  if (remainder_) return count_grid(part, call_, stage, until);
  return count_part(problem_of_grid(part), call_, stage, until);
}

bool SolutionSet::list(const Grid& part, bool unique, const BatchEncoder& encode,
                       const BatchConsumer& consume) {
  throw_if_stopped(call_.stop());
  if (std::ranges::count(part.allowed, 0) != 0) return true;
  if (remainder_) {
    // A board at a time, since the picture of one may take 100 MB.
    return list_grid(part, threads_, call_.stop(), [&](std::span<const int> choices) {
      const Batch batch{static_cast<std::size_t>(board_.size()), 1, filled(choices)};
      return consume(batch, encode ? encode(batch) : "");
    });
  }
  bool wants_more = true;
  const auto pass_on = [&](const Batch& batch, const std::string& text) {
    return wants_more = consume(batch, text);
  };
  list_in_order(problem_of_grid(part), unique, encode, pass_on, call_);
  return wants_more;
}

std::optional<std::vector<int>> SolutionSet::first_choices() {
  std::optional<std::vector<int>> first;
  list(whole_, false, {}, [&](const Batch& batch, const std::string& /*text*/) {
    first = choices_of(batch[0]);
    return false;
  });
  return first;
}

Solution SolutionSet::filled(std::span<const int> choices) const {
  return remainder_ ? remainder_->filled(choices) : Solution(choices.begin(), choices.end());
}

double SolutionSet::fraction_before(std::span<const int> solution, bool unique) const {
  if (!remainder_) return nqueens::fraction_before(solution, problem_of_grid(whole_), unique);
  const std::vector<int> choices = choices_of(solution);
  double fraction = 0;
  double share = 1;
  for (int row = 0; row < whole_.size(); ++row) {
    share /= std::popcount(whole_.allowed[row]);
    fraction += share * std::popcount(whole_.allowed[row] & low_bits(choices[row]));
  }
  return fraction;
}

std::vector<int> SolutionSet::choices_of(std::span<const int> solution) const {
  std::vector<int> choices;
  for (const int row : whole_.rows) {
    const auto column = std::ranges::lower_bound(whole_.columns, solution[row]);
    choices.push_back(static_cast<int>(column - whole_.columns.begin()));
  }
  return choices;
}

}  // namespace nqueens
