#include "core/problem.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "core/bits.hpp"
#include "core/lines.hpp"
#include "core/remainder.hpp"

namespace nqueens {
namespace {

Problem large_problem(const Board& board) {
  require_countable(board);
  const Remainder remainder(board);
  // One row with no allowed square stands for every board whose fixed queens clash.
  if (remainder.has_clash()) return {.n = board.size(), .rows = {0}, .columns = {0}};
  Problem problem{.n = board.size(), .rows = remainder.rows(), .columns = remainder.columns()};
  for (int row = 0; row < remainder.size(); ++row) {
    problem.allowed[row] = static_cast<std::uint32_t>(remainder.free_in_row(row));
  }
  return problem;
}

}  // namespace

void require_countable(const Board& board) {
  const int n = board.size();
  if (n <= max_count_size) return;
  std::vector<bool> is_empty(n, true);
  for (const Square queen : board.queens()) is_empty[queen.row] = false;
  const auto empty_rows = std::count(is_empty.begin(), is_empty.end(), true);
  if (n <= max_count_puzzle_size && empty_rows <= max_count_size) return;
  throw std::invalid_argument(
      "to count or list, n must be from 0 to " + std::to_string(max_count_size) + ", or up to " +
      std::to_string(max_count_puzzle_size) + " with at most " + std::to_string(max_count_size) +
      " empty rows: this board has n = " + std::to_string(n) + " with " +
      std::to_string(empty_rows) + " empty");
}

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
  if (board.size() > max_count_size) return large_problem(board);
  Problem problem = plain(board.size());
  if (board.is_plain()) return problem;
  for (int row = 0; row < problem.n; ++row) {
    problem.allowed[row] = static_cast<std::uint32_t>(board.allowed(row));
  }
  return problem;
}

void Problem::block(Square square) { allowed[square.row] &= ~(1U << square.column); }

void Problem::place(Square queen) {
  for (int row = 0; row < n; ++row)
    allowed[row] &= static_cast<std::uint32_t>(~ruled_out(queen, row));
}

}  // namespace nqueens
