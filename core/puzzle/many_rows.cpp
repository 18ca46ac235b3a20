// Many empty rows nearly always leave so much room that one local search fills them. If it fails,
// the quick proofs follow, and then an endless series of independent attempts. The attempts are
// numbered, and of those that succeed the lowest wins, so the threads make no difference.
#include "core/puzzle/many_rows.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <limits>
#include <mutex>
#include <utility>

#include "core/puzzle/attempt.hpp"
#include "core/puzzle/matching.hpp"
#include "core/stop.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

// 1, 1, 2, 1, 1, 2, 4, 1, ... from term 1. Luby, Sinclair and Zuckerman showed that restarts after
// these times come within a logarithm of the best fixed time, whatever that is.
std::uint64_t luby(std::uint64_t term) {
  while (!std::has_single_bit(term + 1)) term -= std::bit_floor(term) - 1;
  return (term + 1) / 2;
}

// A large part of the formula's staircases can leave the rest with no room to spare, so that no
// search finds it. Yet that is the solution from which puzzles are most easily made.
std::optional<Solution> complete_by_formula(const Board& board) {
  const int n = board.size();
  Solution image = find_solution(n).value();
  const auto fits = [&] {
    for (int row = 0; row < n; ++row) {
      if (board.is_blocked({row, image[row]})) return false;
    }
    return std::ranges::all_of(board.queens(), [&](Square q) { return image[q.row] == q.column; });
  };
  // Flipping and transposing in turn goes through all eight images.
  for (int turn = 0; turn < 4; ++turn) {
    if (fits()) return image;
    std::ranges::reverse(image);
    if (fits()) return image;
    Solution transposed(n);
    for (int row = 0; row < n; ++row) transposed[image[row]] = row;
    image = std::move(transposed);
  }
  return std::nullopt;
}

class Attempts {
 public:
  Attempts(const Remainder& remainder, const SolveSettings& settings)
      : remainder_(remainder), settings_(settings) {}

  std::optional<Solution> solve() {
    if (!remainder_.has_enough_diagonals()) return std::nullopt;
    if (attempt(0, true)) return result_;
    if (auto solution = complete_by_formula(remainder_.board())) return solution;
    if (remainder_.size() <= FreeSquares::max_size) {
      free_.emplace(remainder_);
      if (!narrow_by_matching(*free_, settings_.stop)) return std::nullopt;
      using enum Family;
      by_line_.emplace(*free_, std::array{row, column, rising, falling});
    }
    std::atomic<std::uint64_t> next = 1;
    settings_.run(threads_that_fit(), [&](int thread) {
      try {
        for (std::uint64_t number = next++; number < winner_; number = next++) {
          attempt(number, thread == 0);
        }
      } catch (...) {
        winner_ = 0;
        throw;
      }
    });
    return result_;
  }

 private:
  [[nodiscard]] int threads_that_fit() const {
    constexpr std::size_t memory_for_all = std::size_t{1} << 30;
    const std::size_t squares = free_ ? free_->squares.size() : 0;
    const std::size_t each = 44 * static_cast<std::size_t>(remainder_.board().size()) + 8 * squares;
    return static_cast<int>(std::min<std::size_t>(settings_.threads, memory_for_all / (each + 1)));
  }

  // True if it settled the puzzle. Where the squares are listed, every second one backtracks.
  bool attempt(std::uint64_t number, bool reports) {
    const std::function<bool()> is_wanted = [&] {
      throw_if_stopped(settings_.stop);
      if (reports) settings_.alive(0);
      return number < winner_;
    };
    const bool backtracks = free_ && number % 2 == 1;
    const std::uint64_t looks = (1 << 19) + 8 * static_cast<std::uint64_t>(remainder_.size()) +
                                (backtracks ? 4 * free_->squares.size() : 0);
    const Patience patience(looks * luby(number / 2 + 1), is_wanted);
    const SeededRandom random(settings_.seed.value_or(0), number);
    Finding found = backtracks
                        ? attempt_by_backtracking(remainder_, *free_, *by_line_, random, patience)
                        : attempt_by_eviction(remainder_, random, patience);
    if (found.verdict == Verdict::open) return false;
    const std::scoped_lock lock(mutex_);
    if (found.verdict == Verdict::impossible) {
      winner_ = 0;
    } else if (number < winner_) {
      winner_ = number;
      result_ = std::move(found.solution);
    }
    return true;
  }

  const Remainder& remainder_;
  const SolveSettings& settings_;
  std::optional<FreeSquares> free_;
  std::optional<SquaresByLine> by_line_;
  std::mutex mutex_;
  std::atomic<std::uint64_t> winner_ = std::numeric_limits<std::uint64_t>::max();
  std::optional<Solution> result_;
};

}  // namespace

std::optional<Solution> complete_many_rows(const Remainder& remainder,
                                           const SolveSettings& settings) {
  return Attempts(remainder, settings).solve();
}

}  // namespace nqueens
