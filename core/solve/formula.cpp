// The construction of Hoffman, Loessi and Moore: two staircases of knight's moves.
#include <stdexcept>
#include <string>

#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

// The odd columns, then the even ones. The two staircases share a diagonal when n mod 6 is 2.
void fill_plain(Solution& columns, int n) {
  for (int row = 0; row < n / 2; ++row) {
    columns[row] = 2 * row + 1;
    columns[n / 2 + row] = 2 * row;
  }
}

// A staircase that starts in the middle and wraps round, and its image under a half turn.
void fill_wrapped(Solution& columns, int n) {
  for (int row = 0; row < n / 2; ++row) {
    columns[row] = (2 * row + n / 2 - 1) % n;
    columns[n - 1 - row] = n - 1 - columns[row];
  }
}

}  // namespace

std::optional<Solution> find_solution(int n) {
  if (n < 0 || n > max_solve_size) {
    throw std::invalid_argument("n must be from 0 to " + std::to_string(max_solve_size) +
                                " to find a solution, not " + std::to_string(n));
  }
  if (n == 2 || n == 3) return std::nullopt;
  // Both fillings leave the main diagonal empty, so an odd board adds a queen in the corner.
  Solution columns(n, n - 1);
  const int even = n - n % 2;
  if (even % 6 == 2) {
    fill_wrapped(columns, even);
  } else {
    fill_plain(columns, even);
  }
  return columns;
}

}  // namespace nqueens
