// Plan version 1: the line sets of one size, in their fixed order, and the weights that stand for
// the symmetries.
//
// The white queens use k even rows a, k even columns c, and k - n % 2 odd rows b and columns d.
// Checkpoints name a and b by their rank here, and their values depend on the keys, so neither the
// order nor the weights may change. docs/plans.md defines both.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/join/task_sum.hpp"

namespace nqueens::join {

// A rank among all the line sets of one parity and size.
using Rank = std::uint32_t;

class Layer {
 public:
  Layer(const Problem& problem, int k);

  // The sizes k that a problem's sum runs over.
  static int smallest_k(const Problem& problem);
  static int largest_k(const Problem& problem) { return line_count(problem.n, even); }

  [[nodiscard]] int n() const { return n_; }
  [[nodiscard]] int k() const { return k_; }

  [[nodiscard]] const CentreFirst& order(int parity) const { return orders_[parity]; }
  [[nodiscard]] int lines(int parity) const { return orders_[parity].size; }

  // How many lines of a parity hold queens of a colour.
  [[nodiscard]] int queens(int colour, int parity) const;

  [[nodiscard]] std::size_t set_count(int parity) const { return sets_[parity].size(); }
  [[nodiscard]] LineSet set(int parity, Rank rank) const { return sets_[parity][rank].lines; }

  // The row sets, a or b, and the column sets, c or d, that neither symmetry nor blocked squares
  // rule out.
  [[nodiscard]] const std::vector<Rank>& row_sets(int parity) const { return row_sets_[parity]; }
  [[nodiscard]] const std::vector<ColumnSet>& column_sets(int parity) const {
    return column_sets_[parity];
  }

  // The symmetries that move a to b, c or d let a have the largest key. For odd n only c is
  // reached.
  [[nodiscard]] int largest_key(Rank a) const { return symmetric_ ? sets_[even][a].key : 0; }

  // How many of row_sets(odd), and of column_sets(parity), count together with a. They come first.
  [[nodiscard]] std::size_t partners(Rank a) const;
  [[nodiscard]] std::size_t buckets(int parity, Rank a) const {
    return sets_up_to(column_sets_[parity], largest_key(a));
  }

  [[nodiscard]] unsigned pair_weight(Rank a, Rank b) const;

 private:
  struct Set {
    LineSet lines;
    int key;   // the same for the set and its counterpart
    int code;  // the lines as a binary number, the most central highest
    bool is_own_counterpart;
  };

  [[nodiscard]] std::vector<Set> ordered_sets(int parity) const;
  [[nodiscard]] ColumnSet as_columns(int parity, const Set& set) const;

  int n_, k_;
  bool symmetric_;
  bool n_is_odd_;

  std::array<CentreFirst, 2> orders_;
  std::array<std::vector<Set>, 2> sets_;
  std::array<std::vector<Rank>, 2> row_sets_;
  std::array<std::vector<ColumnSet>, 2> column_sets_;
};

}  // namespace nqueens::join
