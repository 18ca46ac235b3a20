// Looking for attacks on boards of any size.
#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

// The topmost queen that attacks this one. There must be one.
Square first_attacker(std::span<const int> columns, Square queen) {
  for (int row = 0;; ++row) {
    const int offset = std::abs(columns[row] - queen.column);
    if (offset == 0 || offset == queen.row - row) return {row, columns[row]};
  }
}

auto first_off_board(std::span<const int> columns) {
  return std::ranges::find_if(
      columns, [&](int column) { return column < 0 || column >= std::ssize(columns); });
}

// Every column must be on the board.
std::optional<std::pair<Square, Square>> first_attack(std::span<const int> columns) {
  const std::size_t n = columns.size();
  std::vector<bool> taken(5 * n);  // n columns, 2n rising diagonals, 2n falling ones
  for (std::size_t row = 0; row < n; ++row) {
    const std::size_t column = columns[row];
    for (const std::size_t line : {column, n + row + column, 4 * n + row - column}) {
      if (taken[line]) {
        const Square queen{static_cast<int>(row), columns[row]};
        return {{first_attacker(columns, queen), queen}};
      }
      taken[line] = true;
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_solution(std::span<const int> columns) {
  return first_off_board(columns) == columns.end() && !first_attack(columns);
}

std::optional<std::pair<Square, Square>> find_attack(std::span<const int> columns) {
  if (const auto stray = first_off_board(columns); stray != columns.end()) {
    throw std::invalid_argument("the queen of row " + std::to_string(stray - columns.begin()) +
                                " must be in a column from 0 to " +
                                std::to_string(columns.size() - 1) + ", not " +
                                std::to_string(*stray));
  }
  return first_attack(columns);
}

}  // namespace nqueens
