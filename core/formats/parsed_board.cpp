#include "core/formats/parsed_board.hpp"

#include <algorithm>

namespace nqueens {

void ParsedBoard::add_queen(Square queen) {
  if (columns[queen.row] == no_queen) {
    columns[queen.row] = queen.column;
  } else if (extra_queens.empty() || size() <= Board::max_size) {
    extra_queens.push_back(queen);
  }
}

void ParsedBoard::add_block(Square square) {
  if (size() <= Board::max_size) blocked.push_back(square);
}

void ParsedBoard::add_queens(std::vector<Square> queens) {
  std::ranges::sort(queens, {}, [](Square queen) { return std::pair(queen.row, queen.column); });
  queens.erase(std::unique(queens.begin(), queens.end()), queens.end());
  for (const Square queen : queens) add_queen(queen);
}

std::optional<std::pair<Square, Square>> ParsedBoard::first_attack() const {
  const auto attack = find_attack_in_rows(columns);
  if (extra_queens.empty()) return attack;
  const Square extra = extra_queens.front();
  if (attack && attack->second.row <= extra.row) return attack;
  return {{{extra.row, columns[extra.row]}, extra}};
}

Board ParsedBoard::to_puzzle(int n) const {
  const int top = n - size();
  Board board(n);
  for (int row = 0; row < size(); ++row) {
    if (columns[row] != no_queen) board.place({top + row, columns[row]});
  }
  for (const auto [row, column] : extra_queens) board.place({top + row, column});
  for (const auto [row, column] : blocked) board.block({top + row, column});
  return board;
}

}  // namespace nqueens
