// Plan version 2: the row words of one size, gathered into cycles, and their weights.
//
// White is the colour with more queens. It has k of each parity's m = n / 2 rows and columns.
// A pair (b, a) is the board with b on the even rows. Its *shift* t is that board with the last row
// moved to the top t times, and its n shifts are a *cycle*:
//
//     n = 6, from the top    shift 0: b0 a0 b1 a1 b2 a2    shift 1: a2 b0 a0 b1 a1 b2
//
// d, the columns of b's white queens, is always even. docs/plans.md derives the weights.
#pragma once

#include <cstdint>
#include <vector>

#include "core/join/task_sum.hpp"

namespace nqueens::join {

class Cycles {
 public:
  Cycles(int n, int k);

  [[nodiscard]] int k() const { return k_; }

  // The least that a word can become by rotation, by reversal and, if 2k = m, by complement.
  [[nodiscard]] int key(LineSet word) const { return keys_[word]; }

  // Every word, in the order of the keys. They serve as both c and d.
  [[nodiscard]] std::span<const ColumnSet> column_sets() const { return column_sets_; }

  // One pair stands for each cycle and its images: the least, if its b has the larger key.
  [[nodiscard]] const std::vector<LineSet>& words_b() const { return words_b_; }
  [[nodiscard]] std::vector<LineSet> words_a(LineSet b) const;

  // Shifts `first` to before `last` of the pairs.
  [[nodiscard]] std::vector<Round> rounds(LineSet b, std::span<const LineSet> band, int first,
                                          int last) const;

 private:
  // A shift as a board with b on the even rows, which for an odd shift is its mirror image.
  [[nodiscard]] std::uint32_t upright(LineSet b, LineSet a, int shift) const;
  [[nodiscard]] std::vector<int> shifts_keeping(LineSet b) const;

  int n_, m_, k_;
  bool is_half_;  // both colours have as many queens, so either could be called white
  std::vector<LineSet> words_, words_b_;
  std::vector<int> keys_;
  std::vector<ColumnSet> column_sets_;
};

}  // namespace nqueens::join
