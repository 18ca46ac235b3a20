// Up to 64 rows of a board and as many of its columns, so that a row's squares fit one mask however
// large the board is. With queens fixed on a board of 6, rows 1 and 4 and columns 0 and 3 may be
// left. The grid is then 2 × 2, and its square (1, 1) is the board's (4, 3).
#pragma once

#include <cstdint>
#include <vector>

#include "core/problem.hpp"
#include "core/remainder.hpp"

namespace nqueens {

// Without a popcount instruction in the baseline, std::popcount would be a library call.
constexpr int count_squares(std::uint64_t mask) {
  mask -= mask >> 1 & 0x5555555555555555;
  mask = (mask & 0x3333333333333333) + (mask >> 2 & 0x3333333333333333);
  return static_cast<int>(((mask + (mask >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

constexpr bool has_several(std::uint64_t mask) { return (mask & (mask - 1)) != 0; }

struct Grid {
  static constexpr int max_size = 64;

  std::vector<int> rows;  // where each lies on the board, in rising order
  std::vector<int> columns;
  std::vector<std::uint64_t> allowed;  // bit c of row r, both counted on the grid

  // All the rows and columns of a board of up to max_size. A fixed queen is its row's only choice.
  static Grid of_whole(const Board& board);

  // For at most max_size empty rows, and no clash.
  static Grid of(const Remainder& remainder);

  static Grid of(const Problem& problem);

  // The reverse of `of`, on a board of size n.
  [[nodiscard]] Problem problem(int n) const;

  [[nodiscard]] int size() const { return static_cast<int>(rows.size()); }

  // The squares of another row that a queen attacks.
  [[nodiscard]] std::uint64_t attacked(Square queen, int row) const;

  // Reflected in the main diagonal, so that rows become columns.
  [[nodiscard]] Grid transposed() const;

  [[nodiscard]] bool has_dead_row() const;

  // Leaves the queen's square alone in its row, and disallows the squares that it attacks.
  void place(Square queen);
};

}  // namespace nqueens
