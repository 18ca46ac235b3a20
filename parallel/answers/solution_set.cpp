#include "parallel/answers/solution_set.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "core/bits.hpp"
#include "core/engines.hpp"
#include "core/puzzle/matching.hpp"
#include "parallel/answers/large_board.hpp"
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

SolutionSet::SolutionSet(const Board& board, const Options& options, Simd simd)
    : board_(board), options_(options), simd_(simd) {
  require_countable(board);
  validate_answer_options(options);
  if (board.size() <= max_count_size) {
    whole_ = Grid::of_whole(board);
    if (board.is_plain()) return;
  } else {
    if (options.engine == Engine::join) {
      throw std::invalid_argument("the join engine counts only up to n = " +
                                  std::to_string(max_count_size) + ": leave the engine out");
    }
    remainder_.emplace(board);
    whole_ = remainder_->has_clash() ? Grid{{0}, {0}, {0}} : remainder_->grid();
    constexpr int rows_worth_threads = 13;
    if (whole_.size() >= rows_worth_threads) {
      threads_ = usable_threads(options.threads, each_notice_once());
    }
  }
  FreeSquares free(whole_);
  if (!narrow_by_matching(free, options.stop)) free.squares.clear();
  whole_ = free.narrowed(whole_);
}

Count SolutionSet::count(const Grid& part, AnswerProgress& progress) {
  throw_if_stopped(options_.stop);
  if (std::ranges::count(part.allowed, 0) != 0) return 0;
  if (remainder_) return count_grid(part, threads_, options_.stop, progress);
  if (const auto scalar = Simd::fallback_notice(); scalar && options_.notice) {
    each_notice_once()(*scalar);
  }
  const auto plan = make_plan(problem_of_grid(part), options_.engine, {.stop = options_.stop});
  const Resources resources =
      allot(*plan, options_.threads, options_.memory, simd_, each_notice_once());
  return run_with_progress(*plan, resources, options_.stop, progress);
}

bool SolutionSet::list(const Grid& part, bool unique, const BatchEncoder& encode,
                       const BatchConsumer& consume) {
  throw_if_stopped(options_.stop);
  if (std::ranges::count(part.allowed, 0) != 0) return true;
  if (remainder_) {
    // A board at a time, since the picture of one may take 100 MB.
    return list_grid(part, threads_, options_.stop, [&](std::span<const int> choices) {
      const dfs::Batch batch{static_cast<std::size_t>(board_.size()), 1, filled(choices)};
      return consume(batch, encode ? encode(batch) : "");
    });
  }
  bool wants_more = true;
  list_in_order(problem_of_grid(part),
                {.unique = unique,
                 .threads = options_.threads,
                 .simd = simd_,
                 .stop = options_.stop,
                 .notice = each_notice_once()},
                encode, [&](const dfs::Batch& batch, const std::string& text) {
                  return wants_more = consume(batch, text);
                });
  return wants_more;
}

std::optional<std::vector<int>> SolutionSet::first_choices() {
  std::optional<std::vector<int>> first;
  list(whole_, false, {}, [&](const dfs::Batch& batch, const std::string& /*text*/) {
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

// Each of many counts would say the same about threads and memory.
NoticeSink SolutionSet::each_notice_once() {
  if (!options_.notice) return {};
  return [this](const std::string& text) {
    if (notices_.insert(text).second) options_.notice(text);
  };
}

}  // namespace nqueens
