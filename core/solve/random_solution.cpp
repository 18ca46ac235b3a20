// Repairing a random board takes too many steps on a large one. As Sosič and Gu found, a greedy
// start does nearly all the work: about three random tries a row leave only a few dozen queens
// under attack, whatever n is, and swaps mend those. The columns are a permutation throughout, so
// only diagonals can clash.
#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <string>

#include "core/solve/random.hpp"
#include "core/stop.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

constexpr int max_tries_per_row = 128;
constexpr int max_swaps_per_queen = 4096;
constexpr int rows_between_stop_checks = 4096;
// The most queens that may be put on an attacked square. A diagonal holds at most one more queen
// than that, so a byte can count them.
constexpr std::size_t max_misplaced = 254;

class Attempt {
 public:
  Attempt(int n, SeededRandom& random)
      : n_(n), random_(random), columns_(n), rising_(2 * columns_.size()), falling_(rising_) {
    std::iota(columns_.begin(), columns_.end(), 0);
  }

  // Nothing if it gets stuck, as it often does on a small board.
  std::optional<Solution> run(const std::stop_token& stop) {
    std::vector<int> misplaced;
    for (int row = 0; row < n_; ++row) {
      if (row % rows_between_stop_checks == 0) throw_if_stopped(stop);
      if (!choose_safe_column(row)) misplaced.push_back(row);
      if (misplaced.size() > max_misplaced) return std::nullopt;
      put(row);
    }
    if (!std::ranges::all_of(misplaced, [&](int row) { return mend(row); })) return std::nullopt;
    return std::move(columns_);
  }

 private:
  std::uint8_t& rising(int row) { return rising_[row + columns_[row]]; }
  std::uint8_t& falling(int row) { return falling_[n_ + row - columns_[row]]; }
  int queens_in_line(int row) { return rising(row) + falling(row); }

  void put(int row) {
    ++rising(row);
    ++falling(row);
  }

  void lift(int row) {
    --rising(row);
    --falling(row);
  }

  // A queen that is on the board counts itself on both diagonals.
  bool is_attacked(int row) { return queens_in_line(row) > 2; }

  // The unused columns are those stored from this row on.
  bool choose_safe_column(int row) {
    for (int tries = std::min(n_, max_tries_per_row); tries > 0; --tries) {
      std::swap(columns_[row], columns_[row + random_.below(n_ - row)]);
      if (queens_in_line(row) == 0) return true;
    }
    return false;
  }

  void swap_queens(int row, int other) {
    lift(row);
    lift(other);
    std::swap(columns_[row], columns_[other]);
    put(row);
    put(other);
  }

  // A swap is kept only if it leaves both queens safe, so it never undoes earlier work.
  bool mend(int row) {
    if (!is_attacked(row)) return true;
    for (int swaps = std::min(2 * n_, max_swaps_per_queen); swaps > 0; --swaps) {
      const int other = random_.below(n_);
      if (other == row) continue;
      swap_queens(row, other);
      if (!is_attacked(row) && !is_attacked(other)) return true;
      swap_queens(row, other);
    }
    return false;
  }

  int n_;
  SeededRandom& random_;
  Solution columns_;
  std::vector<std::uint8_t> rising_;  // the number of queens on each diagonal
  std::vector<std::uint8_t> falling_;
};

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): stop tokens are passed by value in the API
std::optional<Solution> random_solution(int n, std::uint64_t seed, std::stop_token stop) {
  if (n < 0 || n > max_random_size) {
    throw std::invalid_argument("n must be from 0 to " + std::to_string(max_random_size) +
                                " for a random solution, not " + std::to_string(n));
  }
  if (n == 2 || n == 3) return std::nullopt;
  SeededRandom random(seed);
  for (;;) {
    if (auto solution = Attempt(n, random).run(stop)) return solution;
  }
}

}  // namespace nqueens
