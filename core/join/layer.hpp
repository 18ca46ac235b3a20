// The line sets of one size, in their fixed order, and the weights that stand for the symmetries.
//
// The white queens use k even rows a, k even columns c, and k - n % 2 odd rows b and columns d.
// Checkpoints name a and b by their rank here, and their values depend on the keys, so neither the
// order nor the weights may change within a plan version. docs/join.md defines both.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/join/quarter.hpp"

namespace nqueens::join {

// A rank among all the line sets of one parity and size.
using Rank = std::uint32_t;

// A column set that can take part, by its position among those that can.
using Cell = std::uint16_t;
inline constexpr Cell no_cell = 0xFFFF;

class Layer {
 public:
  Layer(const Problem& problem, int k);

  // The sizes k that a problem's sum runs over.
  static int smallest_k(const Problem& problem);
  static int largest_k(const Problem& problem) { return line_count(problem.n, even); }

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] int k() const { return k_; }

  [[nodiscard]] const CentreFirst& order(int parity) const { return orders_[parity]; }
  [[nodiscard]] int lines(int parity) const { return orders_[parity].size; }

  // The quarter of a colour on the rows of a parity, given the rank of their white set.
  [[nodiscard]] Quarter quarter(int colour, int parity, Rank rows) const {
    return {problem_, colour, order(parity), set(parity, rows)};
  }

  // How many lines of a parity hold queens of a colour.
  [[nodiscard]] int queens(int colour, int parity) const;

  [[nodiscard]] std::size_t set_count(int parity) const { return sets_[parity].size(); }
  [[nodiscard]] LineSet set(int parity, Rank rank) const { return sets_[parity][rank].lines; }

  // The row sets, a or b, that neither symmetry nor blocked squares rule out.
  [[nodiscard]] const std::vector<Rank>& row_sets(int parity) const { return row_sets_[parity]; }

  // The same for the column sets, c and d. `cell_of` is indexed by the white queens' columns.
  [[nodiscard]] LineSet columns(int parity, Cell cell) const;
  [[nodiscard]] const std::vector<Cell>& cell_of(int parity) const { return cell_of_[parity]; }

  // Only the first so many of row_sets(odd), and of the cells, count together with a.
  [[nodiscard]] std::size_t partners(Rank a) const;
  [[nodiscard]] std::size_t cells(int parity, Rank a) const;

  // A solution counts pair_weight(a, b) × min(cell_weight(even, a, c), cell_weight(odd, a, d)).
  [[nodiscard]] unsigned pair_weight(Rank a, Rank b) const;
  [[nodiscard]] unsigned cell_weight(int parity, Rank a, Cell cell) const;
  static constexpr unsigned max_cell_weight = 4;

 private:
  struct Set {
    LineSet lines;
    std::uint32_t key;   // the same for the set and its twin
    std::uint32_t code;  // the lines as a binary number, the most central highest
    bool is_own_twin;
  };

  [[nodiscard]] std::vector<Set> ordered_sets(int parity) const;
  [[nodiscard]] std::size_t up_to_key_of(Rank a, int parity, const std::vector<Rank>& ranks) const;

  Problem problem_;
  int k_;
  bool symmetric_;
  bool n_is_odd_;

  std::array<CentreFirst, 2> orders_;
  std::array<std::vector<Set>, 2> sets_;
  std::array<std::vector<Rank>, 2> row_sets_;
  std::array<std::vector<Rank>, 2> cells_;
  std::array<std::vector<Cell>, 2> cell_of_;
};

// Every pair of some row sets a and some row sets b.
struct Tile {
  const Layer* layer;
  std::span<const Rank> a, b;  // ascending, from Layer::row_sets
};

}  // namespace nqueens::join
