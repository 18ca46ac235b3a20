#include "core/join/plan/layer.hpp"

#include <algorithm>
#include <utility>

namespace nqueens::join {
namespace {

bool uses_symmetry(const Problem& problem) { return problem.n >= 2 && problem.is_plain(); }

// For the rows or the columns of one parity: which have an allowed square of each colour.
struct Reach {
  std::array<LineSet, 2> colour{};

  [[nodiscard]] bool admits(LineSet white_lines, LineSet all) const {
    return (white_lines & ~colour[white]) == 0 && (all & ~white_lines & ~colour[black]) == 0;
  }
};

std::pair<Reach, Reach> reach_of_rows_and_columns(const Problem& problem, int parity) {
  Reach rows;
  Reach columns;
  for (int row = 0; row < problem.n; ++row) {
    for (const int column : bits_of(problem.allowed[row])) {
      const int colour = (row + column) % 2;
      if (row % 2 == parity) rows.colour[colour] |= 1U << (row / 2);
      if (column % 2 == parity) columns.colour[colour] |= 1U << (column / 2);
    }
  }
  return {rows, columns};
}

}  // namespace

// For even n a mirror swaps the colours, so white may be the one with more queens.
int Layer::smallest_k(const Problem& problem) {
  if (problem.n % 2 == 1) return 1;
  return uses_symmetry(problem) ? (largest_k(problem) + 1) / 2 : 0;
}

Layer::Layer(const Problem& problem, int k)
    : n_(problem.n),
      k_(k),
      symmetric_(uses_symmetry(problem)),
      n_is_odd_(problem.n % 2 == 1),
      orders_{{{problem.n, even}, {problem.n, odd}}} {
  for (const int parity : {even, odd}) {
    const LineSet all = low_bits(lines(parity));
    const auto [rows, columns] = reach_of_rows_and_columns(problem, parity);
    sets_[parity] = ordered_sets(parity);
    for (Rank rank = 0; rank < sets_[parity].size(); ++rank) {
      const Set& set = sets_[parity][rank];
      // One symmetry picks a from two counterparts. For odd n the other mirror does the same for c.
      const bool is_spare_counterpart = symmetric_ && parity == even && set.code != set.key;
      if (!is_spare_counterpart && rows.admits(set.lines, all)) row_sets_[parity].push_back(rank);
      if (!(is_spare_counterpart && n_is_odd_) && columns.admits(set.lines, all)) {
        column_sets_[parity].push_back(as_columns(parity, set));
      }
    }
  }
}

// A set's counterpart is what it can become under a symmetry that keeps k and the parity: its
// mirror image for odd n, and its complement for even n when the colours have equally many queens.
std::vector<Layer::Set> Layer::ordered_sets(int parity) const {
  const CentreFirst& order = orders_[parity];
  const auto code_of = [&](LineSet lines) {
    int code = 0;
    for (const int line : order) code = 2 * code + (has_bit(lines, line) ? 1 : 0);
    return code;
  };
  const LineSet all = low_bits(order.size);
  const int size = queens(white, parity);
  std::vector<Set> sets;
  for (LineSet lines = 0; lines <= all; ++lines) {
    if (std::popcount(lines) != size) continue;
    LineSet counterpart = 2 * size == order.size ? all ^ lines : lines;
    if (n_is_odd_) counterpart = reverse_bits(lines, order.size);
    sets.push_back({lines, std::min(code_of(lines), code_of(counterpart)), code_of(lines),
                    counterpart == lines});
  }
  std::ranges::sort(sets, {}, [](const Set& set) { return std::pair(set.key, set.code); });
  return sets;
}

int Layer::queens(int colour, int parity) const {
  const int white_queens = k_ - (parity == odd && n_is_odd_ ? 1 : 0);
  return colour == white ? white_queens : lines(parity) - white_queens;
}

// For odd n, d is not compared with a. It gets the greatest weight, so that c's decides.
ColumnSet Layer::as_columns(int parity, const Set& set) const {
  if (!symmetric_) return {set.lines};
  if (n_is_odd_ && parity == odd) return {set.lines, -1, 2};
  return {set.lines, set.key, n_is_odd_ && !set.is_own_counterpart ? 2U : 1U};
}

std::size_t Layer::partners(Rank a) const {
  const std::vector<Rank>& all = row_sets_[odd];
  if (!symmetric_ || n_is_odd_) return all.size();
  const auto key = [&](Rank b) { return sets_[odd][b].key; };
  return std::ranges::upper_bound(all, largest_key(a), {}, key) - all.begin();
}

// Each factor of 2 is a symmetry whose image of the solution is left out. On a tie it is not.
unsigned Layer::pair_weight(Rank a, Rank b) const {
  if (!symmetric_) return 1;
  const Set& largest = sets_[even][a];
  if (n_is_odd_) return largest.is_own_counterpart ? 1 : 2;
  const int key = sets_[odd][b].key;
  if (key > largest.key) return 0;
  return key < largest.key ? 4 : 2;
}

}  // namespace nqueens::join
