#include "core/anneal/replica.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

namespace nqueens::anneal {
namespace {

class Permutation {
 public:
  Permutation(int n, SeededRandom random)
      : random_(random), columns_(n), rising_(2 * n), falling_(2 * n) {
    for (int row = 0; row < n; ++row) {
      const int other = random_.below(row + 1);
      columns_[row] = columns_[other];
      columns_[other] = static_cast<std::uint16_t>(row);
    }
    for (int row = 0; row < n; ++row) {
      pairs_ += queens_in_line(row, columns_[row]);
      change_lines(row, 1);
    }
  }

  [[nodiscard]] int attacking_pairs() const { return pairs_; }

  void cool_to(double beta) {
    beta_ = beta;
    const double factor = std::exp(-beta);
    double chance = 0x1p32;
    for (std::uint64_t& threshold : thresholds_) {
      threshold = static_cast<std::uint64_t>(chance);
      chance *= factor;
    }
  }

  // Offers each row a swap of columns with a random other, by the Metropolis rule. Nearly all are
  // refused, so this loop does only what it takes to see that.
  void sweep() {
    const std::size_t n = columns_.size();
    SeededRandom random = random_;
    for (std::size_t row = 0; row < n; ++row) {
      const std::uint64_t bits = random.next();
      const auto draw = static_cast<std::uint32_t>(bits);
      std::size_t other = (bits >> 32) * (n - 1) >> 32;
      other += other >= row ? 1 : 0;
      const std::size_t mine = columns_[row];
      const std::size_t theirs = columns_[other];
      // Each queen is on two of the diagonals that it leaves, hence the 4.
      const int rise = queens_in_line(row, theirs) + queens_in_line(other, mine) + 4 -
                       queens_in_line(row, mine) - queens_in_line(other, theirs);
      if (draw < thresholds_[std::clamp(rise, 0, tabled_rises - 1)]) decide(row, other, rise, draw);
    }
    random_ = random;
  }

 private:
  static constexpr int tabled_rises = 16;

  [[nodiscard]] int queens_in_line(std::size_t row, std::size_t column) const {
    return rising_[row + column] + falling_[columns_.size() - row + column];
  }

  void change_lines(std::size_t row, int queens) {
    rising_[row + columns_[row]] += queens;
    falling_[columns_.size() - row + columns_[row]] += queens;
  }

  [[gnu::noinline]] void decide(std::size_t row, std::size_t other, int rise, std::uint32_t draw) {
    // Two queens that attack each other still do after the swap. Their pair was counted twice among
    // those that end, and not at all among those that begin.
    const std::size_t mine = columns_[row];
    const std::size_t theirs = columns_[other];
    if (row + mine == other + theirs || row + theirs == other + mine) rise += 2;
    const bool accepted = rise < tabled_rises ? draw < thresholds_[std::max(rise, 0)]
                                              : draw < 0x1p32 * std::exp(-beta_ * rise);
    if (!accepted) return;
    change_lines(row, -1);
    change_lines(other, -1);
    std::swap(columns_[row], columns_[other]);
    change_lines(row, 1);
    change_lines(other, 1);
    pairs_ += rise;
  }

  SeededRandom random_;
  std::vector<std::uint16_t> columns_;
  std::vector<int> rising_;  // the number of queens on each diagonal
  std::vector<int> falling_;
  int pairs_ = 0;
  double beta_ = 0;
  std::array<std::uint64_t, tabled_rises> thresholds_{};  // 2^32 × the chance to accept each rise
};

// The cooling schedule. It takes equal steps of way_left(beta), since each then adds about the same
// variance. Those are equal steps of beta up to the knee, where few attacking pairs are left, and
// longer and longer ones beyond it. beta_at is the inverse.
constexpr double knee = 4.5;
double way_left(double beta) { return std::asinh(std::exp((knee - beta) / 2)); }
double beta_at(double way) { return knee - 2 * std::log(std::sinh(way)); }

}  // namespace

// The variance of an estimate's logarithm is about 30 n / steps, and replicas are used best when
// that is well below 1. A short run on a large board accepts more, to have replicas enough.
int steps_for(int n, double seconds) {
  constexpr double swaps_for_each_second = 1e7;
  constexpr double fewest_swaps = 2e5;  // a millisecond, so that handing out replicas costs little
  const double steps = std::clamp(seconds * swaps_for_each_second / n, 40.0 * n, 200.0 * n);
  return static_cast<int>(std::max(steps, fewest_swaps / n));
}

double run_replica(int n, int steps, SeededRandom random,
                   const std::function<void()>& now_and_then) {
  constexpr int sweeps_between_calls = 1024;
  Permutation permutation(n, random);
  double log_weight = 0;
  for (int factor = 2; factor <= n; ++factor) log_weight += std::log(factor);

  // At the last beta, about half of the time is spent on solutions.
  const double first_way = way_left(0);
  const double last_way = way_left(std::log(n) + 2);
  const int sweeps_per_beta = 1 + 63 / n;  // a small board would spend its time on logarithms
  double beta = 0;
  permutation.cool_to(beta);
  for (int step = 1; step <= steps; ++step) {
    if (step % sweeps_between_calls == 1) now_and_then();
    if (step % sweeps_per_beta == 0) {
      const double next = beta_at(first_way + (last_way - first_way) * step / steps);
      log_weight -= (next - beta) * permutation.attacking_pairs();
      permutation.cool_to(beta = next);
    }
    permutation.sweep();
  }

  const int looks = steps / 16 + 1;
  int solutions = 0;
  for (int look = 1; look <= looks; ++look) {
    if (look % sweeps_between_calls == 0) now_and_then();
    permutation.sweep();
    solutions += permutation.attacking_pairs() == 0 ? 1 : 0;
  }
  return log_weight + std::log(static_cast<double>(solutions) / looks);
}

}  // namespace nqueens::anneal
