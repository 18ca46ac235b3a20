// Many empty rows nearly always leave so much room that one local search fills them. That is the
// first round. If it fails, the proofs by matching follow, and then rounds of independent attempts
// with growing patience.
#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "core/puzzle/attempt.hpp"
#include "core/puzzle/completion.hpp"
#include "core/puzzle/matching.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

// 1, 1, 2, 1, 1, 2, 4, 1, ... from term 1. Luby, Sinclair and Zuckerman showed that restarts after
// these times come within a logarithm of the best fixed time, whatever that is.
std::uint64_t luby(std::uint64_t term) {
  while (!std::has_single_bit(term + 1)) term -= std::bit_floor(term) - 1;
  return (term + 1) / 2;
}

// Puzzles are often made by taking queens off the solution that find_solution(n) gives. The queens
// that stay can leave so little room that no search finds the way back, so try it and its images.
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

class Attempts final : public Completion {
 public:
  Attempts(Remainder remainder, const CompletionSettings& settings)
      : remainder_(std::move(remainder)), settings_(settings) {}

  [[nodiscard]] TaskId task_count() const override { return round_size_; }

  [[nodiscard]] std::uint64_t bytes_per_task() const override {
    return 44 * static_cast<std::uint64_t>(remainder_.board().size()) + 8 * listed_squares();
  }

  Finding run(TaskId task, const std::stop_token& stop) override {
    if (first_number_ > 0) return attempt(first_number_ + task, stop);
    if (remainder_.has_clash() || !remainder_.has_enough_diagonals()) return {Verdict::impossible};
    Finding found = attempt(0, stop);
    if (found.verdict != Verdict::open) return found;
    std::optional<Solution> image = complete_by_formula(remainder_.board());
    return image ? Finding{Verdict::solved, std::move(*image)} : found;
  }

  bool next_round(const std::stop_token& stop) override {
    constexpr TaskId longest_round = 4096;
    if (first_number_ == 0 && !survives_matching(stop)) return false;
    first_number_ += round_size_;
    // Backtracking settles any puzzle in the end. Local search alone could go on for ever.
    for (round_size_ = 0; round_size_ < longest_round; ++round_size_) {
      if (!free_ && looks_granted_ >= settings_.most_looks) break;
      looks_granted_ += patience(first_number_ + round_size_);
    }
    if (round_size_ > 0) return true;
    throw GaveUp("gave up after " + std::to_string(first_number_) +
                 " local searches: the puzzle may or may not have a solution, and its " +
                 std::to_string(remainder_.size()) + " empty rows are too many to search them all");
  }

 private:
  bool survives_matching(const std::stop_token& stop) {
    if (remainder_.size() > FreeSquares::max_size) return !is_refuted_by_matching(remainder_, stop);
    free_.emplace(remainder_);
    if (!narrow_by_matching(*free_, stop)) return false;
    using enum Family;
    by_line_.emplace(*free_, std::array{row, column, rising, falling});
    return true;
  }

  [[nodiscard]] std::uint64_t listed_squares() const { return free_ ? free_->squares.size() : 0; }

  // Where the squares are listed, every second attempt backtracks.
  [[nodiscard]] bool backtracks(std::uint64_t number) const { return free_ && number % 2 == 1; }

  [[nodiscard]] std::uint64_t patience(std::uint64_t number) const {
    const std::uint64_t looks = (1 << 19) + 8 * static_cast<std::uint64_t>(remainder_.size()) +
                                (backtracks(number) ? 4 * listed_squares() : 0);
    return looks * luby(number / 2 + 1);
  }

  [[nodiscard]] Finding attempt(std::uint64_t number, const std::stop_token& stop) const {
    const Patience allowance(patience(number), stop);
    const SeededRandom random(settings_.seed, number);
    if (!backtracks(number)) return attempt_by_eviction(remainder_, random, allowance);
    return attempt_by_backtracking(remainder_, *free_, *by_line_, random, allowance);
  }

  Remainder remainder_;
  CompletionSettings settings_;
  std::optional<FreeSquares> free_;
  std::optional<SquaresByLine> by_line_;
  std::uint64_t first_number_ = 0;  // of this round's attempts
  TaskId round_size_ = 1;
  std::uint64_t looks_granted_ = 0;
};

}  // namespace

std::unique_ptr<Completion> complete_many_rows(Remainder remainder,
                                               const CompletionSettings& settings) {
  return std::make_unique<Attempts>(std::move(remainder), settings);
}

}  // namespace nqueens
