#include "core/problem.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "core/bits.hpp"

namespace nqueens {

Problem Problem::plain(int n) {
  if (n < 0 || n > max_count_size) {
    throw std::invalid_argument("n must be from 0 to " + std::to_string(max_count_size) +
                                " to count or list, not " + std::to_string(n));
  }
  Problem problem{.n = n};
  std::fill_n(problem.allowed.begin(), n, low_bits(n));
  return problem;
}

Problem Problem::from(const Board& board) {
  Problem problem = plain(board.size());
  if (board.is_plain()) return problem;
  for (int row = 0; row < problem.n; ++row) {
    problem.allowed[row] = static_cast<std::uint32_t>(board.allowed(row));
  }
  return problem;
}

void Problem::block(Square square) { allowed[square.row] &= ~(1U << square.column); }

void Problem::place(Square queen) {
  const Problem beside_queen = from(Board(n).place(queen));
  for (int row = 0; row < n; ++row) allowed[row] &= beside_queen.allowed[row];
}

}  // namespace nqueens
