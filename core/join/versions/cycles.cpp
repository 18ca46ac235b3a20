#include "core/join/versions/cycles.hpp"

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
std::uint32_t Cycles::upright(LineSet b, LineSet a, int turn) const {
  std::uint32_t rows = rotate_bits(spread_bits(b) | spread_bits(a) << 1, turn, n_);
  if (turn % 2 == 1) rows = reverse_bits(rows, n_);
  return is_half_ && has_bit(rows, n_ - 2) ? low_bits(n_) ^ rows : rows;
}

std::vector<int> Cycles::turns_keeping(LineSet b) const {
  std::vector<int> turns;
  for (int turn = 1; turn < n_; ++turn) {
    if (even_bits(upright(b, 0, turn)) == b) turns.push_back(turn);
  }
  return turns;
}

std::vector<LineSet> Cycles::words_a(LineSet b) const {
  const std::vector<int> turns = turns_keeping(b);
  std::vector<LineSet> words;
  for (const LineSet a : words_) {
    const auto lessens_a = [&](int turn) { return even_bits(upright(b, a, turn) >> 1) < a; };
    if (key(a) <= key(b) && std::ranges::none_of(turns, lessens_a)) words.push_back(a);
  }
  return words;
}

// A turn stands for its mirror image too, so it has no weight if it repeats an earlier turn or the
// image of one. When the keys tie, the same board is counted again with a and b exchanged.
std::vector<Round> Cycles::rounds(LineSet b, std::span<const LineSet> band, int first,
                                  int last) const {
  std::vector<Round> rounds;
  for (int turn = first; turn < last; ++turn) {
    rounds.push_back({turn % 2, rotate_bits(b, turn / 2, m_), std::vector<Term>(band.size())});
  }
  const std::vector<int> turns = turns_keeping(b);
  for (std::size_t i = 0; i < band.size(); ++i) {
    const LineSet a = band[i];
    std::uint32_t repeats = 0;  // a bit for each turn
    for (const int same : turns) {
      if (upright(b, a, same) != upright(b, a, 0)) continue;

      // After an even `same` the cycle starts again. After an odd one it runs backwards.
      for (int turn = 0; turn < n_; ++turn) {
        if ((same % 2 == 0 ? same + turn : same + n_ - turn) % n_ < turn) repeats |= 1U << turn;
      }
    }
    const unsigned weight = key(a) < key(b) ? 2 : 1;
    for (int turn = first; turn < last; ++turn) {
      rounds[turn - first].terms[i] = {rotate_bits(a, (turn + 1) / 2, m_),
                                       has_bit(repeats, turn) ? 0 : weight};
    }
  }
  return rounds;
}

}  // namespace nqueens::join
