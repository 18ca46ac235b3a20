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

Quarter::Quarter(const Problem& problem, int row_parity, int column_parity)
    : n_(problem.n), columns_(line_count(n_, column_parity)) {
  for (const int line : CentreFirst(n_, row_parity)) {
    const int row = 2 * line + row_parity;
    LineSet allowed = 0;
    for (int column = 0; column < columns_; ++column) {
      allowed |= (problem.allowed[row] >> (2 * column + column_parity) & 1U) << column;
    }
    rows_[size_++] = {line, allowed, (row + column_parity) / 2, (column_parity - row + n_ - 1) / 2};
  }
}

std::vector<QuarterRow> Quarter::rows(LineSet lines) const {
  std::vector<QuarterRow> chosen;
  chosen.reserve(std::popcount(lines));
  for (const QuarterRow& row : rows()) {
    if (has_bit(lines, row.line)) chosen.push_back(row);
  }
  return chosen;
}

}  // namespace nqueens::join
