// A colour cannot hold too many queens, least of all in rows near the middle.
//
// Let spread(x) = q Σx² − (Σx)² over the colour's q queens. Then
//     spread(row + column) + spread(row − column) = 2 spread(row) + 2 spread(column).
// The diagonals of one colour are two apart, so each term on the left is at least q²(q² − 1) / 3.
#pragma once

#include <array>
#include <cstdint>

#include "core/join/quarter.hpp"

namespace nqueens::join {

// For the solutions whose white queens take `even_lines` even rows and `odd_lines` odd rows, and as
// many columns.
class Crowding {
 public:
  Crowding(int n, int even_lines, int odd_lines);

  // True only if there is no such solution. Plans leave these out, so it must not change.
  [[nodiscard]] bool rules_out_all() const;

  // True only if none has its white queens in these rows: bit r for row r.
  [[nodiscard]] bool rules_out(std::uint32_t white_rows) const;

 private:
  [[nodiscard]] bool is_too_narrow(int colour, int row_spread) const;

  int n_;
  std::array<int, 2> queens_{}, widest_spread_{};  // by colour
};

}  // namespace nqueens::join
