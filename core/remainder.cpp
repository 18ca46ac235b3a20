#include "core/remainder.hpp"

#include <algorithm>

namespace nqueens {

Remainder::Remainder(const Board& board) : board_(board), closed_(line_count(board.size())) {
  const int n = board.size();
  for (const Square queen : board.queens()) {
    has_clash_ = has_clash_ || board.is_blocked(queen);
    for (const int line : lines_through(queen, n)) {
      has_clash_ = has_clash_ || closed_[line];
      closed_[line] = true;
    }
  }
  for (const auto& [square, slope] : board.blocked_diagonals()) {
    closed_[line_through(square, family_of(slope), n)] = true;
  }
  for (int i = 0; i < n; ++i) {
    if (!closed_[line_through({i, i}, Family::row, n)]) rows_.push_back(i);
    if (!closed_[line_through({i, i}, Family::column, n)]) columns_.push_back(i);
  }
}

bool Remainder::has_enough_diagonals() const {
  if (rows_.empty()) return true;
  const auto enough_between = [&](Square first, Square last, Family family) {
    const auto from = closed_.begin() + line_through(first, family, board_.size());
    const auto to = closed_.begin() + line_through(last, family, board_.size());
    return std::count(from, to + 1, false) >= size();
  };
  const int top = rows_.front();
  const int bottom = rows_.back();
  return enough_between({top, columns_.front()}, {bottom, columns_.back()}, Family::rising) &&
         enough_between({top, columns_.back()}, {bottom, columns_.front()}, Family::falling);
}

std::uint64_t Remainder::free_in_row(int row) const {
  std::uint64_t free = 0;
  for (int column = 0; column < size(); ++column) {
    if (is_free({rows_[row], columns_[column]})) free |= std::uint64_t{1} << column;
  }
  return free;
}

Solution fill_board(const Board& board, std::span<const int> rows, std::span<const int> columns,
                    std::span<const int> choices) {
  Solution solution(board.size());
  for (const Square queen : board.queens()) solution[queen.row] = queen.column;
  for (std::size_t i = 0; i < rows.size(); ++i) solution[rows[i]] = columns[choices[i]];
  return solution;
}

}  // namespace nqueens
