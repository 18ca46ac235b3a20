// The two counters that most programmers would write, for the engines to be measured against.
#include <array>
#include <cstdint>

#include "bench/suites/checks.hpp"
#include "nqueens/board.hpp"

namespace nqueens::suites {
namespace {

// Tries every square of each row, with a flag for each column and diagonal.
class NaiveCounter {
 public:
  explicit NaiveCounter(int n) : n_(n) {}

  std::uint64_t count_from(int row) {
    if (row == n_) return 1;
    std::uint64_t total = 0;
    for (int column = 0; column < n_; ++column) {
      bool& upright = columns_[column];
      bool& rising = rising_[row + column];
      bool& falling = falling_[row - column + n_];
      if (upright || rising || falling) continue;
      upright = rising = falling = true;
      total += count_from(row + 1);
      upright = rising = falling = false;
    }
    return total;
  }

 private:
  int n_;
  std::array<bool, max_count_size> columns_{};
  std::array<bool, 2 * max_count_size> rising_{};
  std::array<bool, 2 * max_count_size> falling_{};
};

// The solutions whose next queen is on one of `squares`.
std::uint64_t count_with_masks(std::uint32_t squares, std::uint32_t free_columns,
                               std::uint32_t rising, std::uint32_t falling) {
  if (free_columns == 0) return 1;
  std::uint64_t total = 0;
  for (; squares != 0; squares &= squares - 1) {
    const std::uint32_t queen = squares & -squares;
    const std::uint32_t columns = free_columns ^ queen;
    const std::uint32_t up = (rising | queen) << 1;
    const std::uint32_t down = (falling | queen) >> 1;
    total += count_with_masks(columns & ~(up | down), columns, up, down);
  }
  return total;
}

// Bitmasks, and the mirror: a first queen left of the middle stands for two.
std::uint64_t textbook_count(int n) {
  const std::uint32_t all = (1U << n) - 1;
  const std::uint32_t left_half = (1U << n / 2) - 1;
  const std::uint32_t middle = n % 2 == 1 ? 1U << n / 2 : 0;
  return 2 * count_with_masks(left_half, all, 0, 0) + count_with_masks(middle, all, 0, 0);
}

void naive(benchmark::State& state) {
  time_count(state, static_cast<int>(state.range(0)),
             [](int n) { return NaiveCounter(n).count_from(0); });
}

void textbook(benchmark::State& state) {
  time_count(state, static_cast<int>(state.range(0)), textbook_count);
}

BENCHMARK(naive)->Name("baseline/naive")->Arg(8)->Arg(13)->Apply(whole_process);
BENCHMARK(textbook)->Name("baseline/textbook")->Arg(8)->DenseRange(12, 16)->Apply(whole_process);

}  // namespace
}  // namespace nqueens::suites
