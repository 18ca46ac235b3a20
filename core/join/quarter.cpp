#include "core/join/quarter.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace nqueens::join {

CentreFirst::CentreFirst(int n, int line_parity)
    : parity(line_parity), size(line_count(n, parity)) {
  std::iota(lines.begin(), lines.end(), 0);
  std::ranges::sort(std::span(lines).first(size), {}, [&](int line) {
    return std::pair(std::abs(2 * (2 * line + parity) - (n - 1)), line);
  });
}

Quarter::Quarter(const Problem& problem, int colour, const CentreFirst& lines, LineSet white_rows) {
  const int row_parity = lines.parity;
  const int n = problem.n;
  const int column_parity = row_parity ^ colour;
  for (const int line : lines) {
    if (has_bit(white_rows, line) != (colour == white)) continue;
    const int row = 2 * line + row_parity;
    LineSet allowed = 0;
    for (int column = 0; column < line_count(n, column_parity); ++column) {
      allowed |= (problem.allowed[row] >> (2 * column + column_parity) & 1U) << column;
    }
    rows_[size_++] = {line, allowed, (row + column_parity) / 2, (column_parity - row + n - 1) / 2};
  }
}

}  // namespace nqueens::join
