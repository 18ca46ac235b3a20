#include "nqueens/board.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "core/bits.hpp"

namespace nqueens {
namespace {

void require_on_board(Square square, int n) {
  if (square.row >= 0 && square.row < n && square.column >= 0 && square.column < n) return;
  throw std::invalid_argument("row " + std::to_string(square.row) + ", column " +
                              std::to_string(square.column) + " is off a board of size " +
                              std::to_string(n) + " (rows and columns count from 0)");
}

// The columns of `row` that a fixed queen rules out. In its own row, that is all but its own.
std::uint64_t ruled_out(Square queen, int row) {
  const std::uint64_t column = std::uint64_t{1} << queen.column;
  const int distance = std::abs(queen.row - row);
  return distance == 0 ? ~column : column | column << distance | column >> distance;
}

}  // namespace

Board::Board(int n) : size_(n) {
  if (n < 0 || n > max_size) {
    throw std::invalid_argument("a board's size must be from 0 to " + std::to_string(max_size) +
                                ", not " + std::to_string(n));
  }
}

Board& Board::block(Square square) {
  require_on_board(square, size_);
  blocked_[square.row] |= std::uint64_t{1} << square.column;
  return *this;
}

Board& Board::place(Square square) {
  require_on_board(square, size_);
  if (std::ranges::find(queens_, square) == queens_.end()) queens_.push_back(square);
  return *this;
}

bool Board::is_blocked(Square square) const {
  require_on_board(square, size_);
  return has_bit(blocked_[square.row], square.column);
}

bool Board::is_plain() const noexcept {
  return queens_.empty() && blocked_ == decltype(blocked_){};
}

std::uint64_t Board::allowed(int row) const {
  require_on_board({row, 0}, size_);
  std::uint64_t columns = low_bits<std::uint64_t>(size_) & ~blocked_[row];
  for (const Square queen : queens_) columns &= ~ruled_out(queen, row);
  return columns;
}

std::optional<std::pair<Square, Square>> Board::attacking_pair() const {
  for (auto second = queens_.begin(); second != queens_.end(); ++second) {
    for (auto first = queens_.begin(); first != second; ++first) {
      if (has_bit(ruled_out(*first, second->row), second->column)) return {{*first, *second}};
    }
  }
  return std::nullopt;
}

}  // namespace nqueens
