#include "formats/read/parsed_board.hpp"

#include <algorithm>

#include "nqueens/solve.hpp"

namespace nqueens {
namespace {

// As find_attack, for a board with empty rows: each line remembers the row that holds it.
std::optional<std::pair<Square, Square>> attack_among(const std::vector<int>& columns) {
  const int n = static_cast<int>(columns.size());
  std::vector<int> down(n, n), rising(2 * columns.size(), n), falling(rising);
  for (int row = 0; row < n; ++row) {
    const int column = columns[row];
    if (column == empty_row) continue;
    const int above =
        std::min({std::exchange(down[column], row), std::exchange(rising[row + column], row),
                  std::exchange(falling[n + row - column], row)});
    if (above < n) return {{{above, columns[above]}, {row, column}}};
  }
  return std::nullopt;
}

}  // namespace

void ParsedBoard::add_queen(Square queen) {
  if (columns[queen.row] == empty_row) {
    columns[queen.row] = queen.column;
  } else {
    extra_queens.push_back(queen);
  }
}

void ParsedBoard::add_queens(std::vector<Square> queens) {
  std::ranges::sort(queens, {}, [](Square queen) { return std::pair(queen.row, queen.column); });
  queens.erase(std::unique(queens.begin(), queens.end()), queens.end());
  for (const Square queen : queens) add_queen(queen);
}

std::optional<std::pair<Square, Square>> ParsedBoard::first_attack() const {
  const bool is_full = std::ranges::find(columns, empty_row) == columns.end();
  const auto attack = is_full ? find_attack(columns) : attack_among(columns);
  if (extra_queens.empty()) return attack;
  const Square extra = extra_queens.front();
  if (attack && attack->second.row <= extra.row) return attack;
  return {{{extra.row, columns[extra.row]}, extra}};
}

Board ParsedBoard::to_puzzle() const {
  Board board(size());
  for (int row = 0; row < size(); ++row) {
    if (columns[row] != empty_row) board.place({row, columns[row]});
  }
  for (const Square queen : extra_queens) board.place(queen);
  for (const Square square : blocked) board.block(square);
  for (const auto& [through, slope] : blocked_diagonals) board.block_diagonal(through, slope);
  return board;
}

}  // namespace nqueens
