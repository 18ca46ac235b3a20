// A puzzle as a list of its free squares, each known by the four lines through it.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/puzzle/grid.hpp"

namespace nqueens {

struct FreeSquares {
  // The most empty rows for which the squares are listed. There may be 2048² of 16 bytes each.
  static constexpr int max_size = 2048;

  // The four lines through a square, in the order of Family. The empty rows are lines 0 to size -
  // 1, and the empty columns the next `size`. The diagonals that have a free square follow, in no
  // particular order.
  using Lines = std::array<int, 4>;

  explicit FreeSquares(const Remainder& remainder);
  explicit FreeSquares(const Grid& grid);

  int size = 0;
  int lines = 0;
  std::vector<Lines> squares;
};

// For each line, the positions in the list of the squares on it.
class SquaresByLine {
 public:
  SquaresByLine(const FreeSquares& free, std::span<const Family> families);

  std::span<const int> operator[](int line) const {
    return {positions_.data() + starts_[line], positions_.data() + starts_[line + 1]};
  }

 private:
  std::vector<int> starts_;
  std::vector<int> positions_;
};

}  // namespace nqueens
