// What a task adds up, in terms that every version of the plan shares:
//
//     the sum over rounds b, terms a, and column sets c and d of   weight × W[c][d] × B[c][d]
//
// W counts the ways to place the white queens on a × c and b × d. B counts the ways to place the
// black ones on the other lines. A plan only says which sets and weights; it never joins anything.
#pragma once

#include <algorithm>
#include <vector>

#include "core/join/quarter.hpp"

namespace nqueens::join {

inline constexpr unsigned max_column_weight = 4;

// Symmetry lets a term leave out the column sets whose key is above its own, and count those below
// it twice in their place.
struct ColumnSet {
  LineSet lines;
  int key = 0;
  unsigned factor = 1;  // 2 if it also stands for its mirror image

  [[nodiscard]] unsigned weight(int largest_key) const {
    return factor * (unsigned{key <= largest_key} + unsigned{key < largest_key});
  }
};

// How many of the sets have any weight. Those must come first.
inline std::size_t sets_up_to(std::span<const ColumnSet> sets, int largest_key) {
  return std::ranges::upper_bound(sets, largest_key, {}, &ColumnSet::key) - sets.begin();
}

// A solution counts `weight` times the smaller of the weights of its c and its d.
struct Term {
  LineSet a;
  unsigned weight;
};

struct Round {
  int b_parity;  // a is on the rows of the other parity
  LineSet b;
  std::vector<Term> terms;  // one for each of Sum::largest_keys
};

struct Sum {
  const Problem* problem;
  int d_parity;                     // c is on the columns of the other parity
  std::span<const ColumnSet> c, d;  // in the order of their keys
  std::vector<int> largest_keys = {};
  std::vector<Round> rounds = {};

  // Each round is the one before with the board's last row moved to the top. The board is plain.
  bool is_cycle = false;
};

// Whether mirroring one colour by itself gives other entries of its table (fold.hpp).
inline bool has_twins(const Problem& problem) {
  return problem.n >= 2 && problem.n % 2 == 0 && problem.is_plain();
}

// The sizes of a sum or of a part, which are all that its cost depends on.
struct Shape {
  int n, d_parity, b_parity;
  int a_queens, b_queens;  // white ones
  std::size_t terms, c_sets, d_sets;

  // The column sets on each side once they include their twins, or 0 if they have none.
  std::size_t sets_with_twins = 0;

  friend auto operator<=>(const Shape&, const Shape&) = default;
};

// "White" is the colour that a, b, c and d describe. Where b and d have unlike parities, as in
// every other round of a cycle, it is on the board's dark squares. Nothing depends on which it is.
inline LineSet lines_of(int colour, LineSet white_lines, int lines) {
  return colour == white ? white_lines : low_bits(lines) ^ white_lines;
}

// The rows of the whole board that hold the white queens: bit r for row r.
constexpr std::uint32_t white_rows(const Round& round, LineSet a) {
  return spread_bits(round.b) << round.b_parity | spread_bits(a) << (round.b_parity ^ 1);
}

}  // namespace nqueens::join
