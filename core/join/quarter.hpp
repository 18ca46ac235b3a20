// By the parity of row and column, the board has four interleaved quarters:
//
//             even columns   odd columns
//   even rows    white          black
//   odd rows     black          white
//
// Within a parity, line 2i + parity is bit i of a LineSet.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/bits.hpp"
#include "core/problem.hpp"

namespace nqueens::join {

using LineSet = std::uint32_t;

inline constexpr int max_lines = max_count_size / 2;

// Indices for the arrays of two that run through this engine.
enum Parity : int { even = 0, odd = 1 };
enum Colour : int { white = 0, black = 1 };

constexpr int line_count(int n, int parity) { return (n + 1 - parity) / 2; }

// Greater for columns near the edges. They have more placements, and a block's slabs follow
// its fullest buckets, so sorting the buckets by this saves a tenth of the slabs.
constexpr int outwardness(LineSet set, int lines) {
  int sum = 0;
  for (const int line : bits_of(set)) sum += line * (line + 1 - lines);
  return sum;
}

// The lines of a parity by distance from the middle of the board, the lower first on a tie.
struct CentreFirst {
  CentreFirst(int n, int line_parity);

  [[nodiscard]] const int* begin() const { return lines.data(); }
  [[nodiscard]] const int* end() const { return lines.data() + size; }

  int parity;
  int size;
  std::array<int, max_lines> lines{};
};

// Some queens of one quarter. A colour has at most n diagonals in each direction.
struct Placement {
  std::uint32_t sums = 0;         // bit (row + column) / 2
  std::uint32_t differences = 0;  // bit (column - row + n - 1) / 2
  LineSet columns = 0;

  friend constexpr Placement operator|(Placement x, Placement y) {
    return {x.sums | y.sums, x.differences | y.differences, x.columns | y.columns};
  }
};

struct QuarterRow {
  int line;
  LineSet allowed;
  int first_sum, first_difference;  // the diagonals of the row's first square

  [[nodiscard]] constexpr Placement queen(int column) const {
    return {1U << (first_sum + column), 1U << (first_difference + column), 1U << column};
  }

  [[nodiscard]] constexpr LineSet free(Placement others) const {
    return allowed &
           ~(others.columns | others.sums >> first_sum | others.differences >> first_difference);
  }

  friend bool operator==(const QuarterRow&, const QuarterRow&) = default;
};

using QuarterRows = std::span<const QuarterRow>;

// The squares in the rows of one parity and the columns of one parity.
class Quarter {
 public:
  Quarter(const Problem& problem, int row_parity, int column_parity);

  [[nodiscard]] int n() const { return n_; }
  [[nodiscard]] int columns() const { return columns_; }

  // Centre first, because the middle rows have the longest diagonals and so rule out the most.
  [[nodiscard]] QuarterRows rows() const { return {rows_.data(), size_}; }
  [[nodiscard]] std::vector<QuarterRow> rows(LineSet lines) const;

  friend bool operator==(const Quarter&, const Quarter&) = default;

 private:
  int n_, columns_;
  std::array<QuarterRow, max_lines> rows_{};
  std::size_t size_ = 0;
};

// Calls visit(placement) for every way to add a queen in each of the rows, in a fixed order.
template <class Visit>
void for_each_placement(QuarterRows rows, Placement placed, const Visit& visit) {
  if (rows.empty()) return visit(placed);
  for (const int column : bits_of(rows.front().free(placed))) {
    for_each_placement(rows.subspan(1), placed | rows.front().queen(column), visit);
  }
}

}  // namespace nqueens::join
