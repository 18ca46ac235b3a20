#include "core/join/plan/cycles.hpp"

#include <algorithm>

namespace nqueens::join {

Cycles::Cycles(int n, int k)
    : n_(n), m_(n / 2), k_(k), is_half_(2 * k == m_), keys_(std::size_t{1} << m_) {
  const LineSet all = low_bits(m_);
  for (LineSet word = 0; word <= all; ++word) {
    if (std::popcount(word) != k) continue;
    LineSet least = word;
    for (const LineSet image : {word, reverse_bits(word, m_)}) {
      for (int steps = 0; steps < m_; ++steps) {
        const LineSet rotated = rotate_bits(image, steps, m_);
        least = std::min({least, rotated, is_half_ ? all ^ rotated : rotated});
      }
    }
    keys_[word] = static_cast<int>(least);
    words_.push_back(word);
    if (least == word) words_b_.push_back(word);

    // The mirror image from left to right has d on the odd columns, and is left out.
    column_sets_.push_back({word, keys_[word], 2});
  }
  std::ranges::stable_sort(column_sets_, {}, &ColumnSet::key);
}

// Of a board and its complement, this gives the one with the lesser b.
std::uint32_t Cycles::upright(LineSet b, LineSet a, int shift) const {
  std::uint32_t rows = rotate_bits(spread_bits(b) | spread_bits(a) << 1, shift, n_);
  if (shift % 2 == 1) rows = reverse_bits(rows, n_);
  return is_half_ && has_bit(rows, n_ - 2) ? low_bits(n_) ^ rows : rows;
}

std::vector<int> Cycles::shifts_keeping(LineSet b) const {
  std::vector<int> shifts;
  for (int shift = 1; shift < n_; ++shift) {
    if (even_bits(upright(b, 0, shift)) == b) shifts.push_back(shift);
  }
  return shifts;
}

std::vector<LineSet> Cycles::words_a(LineSet b) const {
  const std::vector<int> shifts = shifts_keeping(b);
  std::vector<LineSet> words;
  for (const LineSet a : words_) {
    const auto lessens_a = [&](int shift) { return even_bits(upright(b, a, shift) >> 1) < a; };
    if (key(a) <= key(b) && std::ranges::none_of(shifts, lessens_a)) words.push_back(a);
  }
  return words;
}

// A shift stands for its mirror image too, so it has no weight if it repeats an earlier shift or
// the image of one. When the keys tie, the same board is counted again with a and b exchanged.
std::vector<Round> Cycles::rounds(LineSet b, std::span<const LineSet> band, int first,
                                  int last) const {
  std::vector<Round> rounds;
  for (int shift = first; shift < last; ++shift) {
    rounds.push_back({shift % 2, rotate_bits(b, shift / 2, m_), std::vector<Term>(band.size())});
  }
  const std::vector<int> shifts = shifts_keeping(b);
  for (std::size_t i = 0; i < band.size(); ++i) {
    const LineSet a = band[i];
    std::uint32_t repeats = 0;  // a bit for each shift
    for (const int same : shifts) {
      if (upright(b, a, same) != upright(b, a, 0)) continue;

      // After an even `same` the cycle starts again. After an odd one it runs backwards.
      for (int shift = 0; shift < n_; ++shift) {
        if ((same % 2 == 0 ? same + shift : same + n_ - shift) % n_ < shift) repeats |= 1U << shift;
      }
    }
    const unsigned weight = key(a) < key(b) ? 2 : 1;
    for (int shift = first; shift < last; ++shift) {
      rounds[shift - first].terms[i] = {rotate_bits(a, (shift + 1) / 2, m_),
                                        has_bit(repeats, shift) ? 0 : weight};
    }
  }
  return rounds;
}

}  // namespace nqueens::join
