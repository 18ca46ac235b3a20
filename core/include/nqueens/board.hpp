#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "nqueens/export.h"

namespace nqueens {

/// The largest n that can be counted or listed.
inline constexpr int max_count_size = 32;

/// The column of each row's queen. Rows and columns count from 0, and row 0 is printed first.
using Solution = std::vector<int>;

struct Square {
  int row = 0;
  int column = 0;

  friend constexpr bool operator==(const Square&, const Square&) = default;
};

/// An n × n puzzle: squares may be blocked, and queens fixed in advance.
/// A plain value: distinct boards, or one const board, may be used from any threads.
class NQUEENS_API Board {
 public:
  static constexpr int max_size = 64;

  /// An empty board. Throws std::invalid_argument unless 0 <= n <= max_size.
  explicit Board(int n);

  /// Forbids a square. Throws std::invalid_argument if it is off the board.
  Board& block(Square square);

  /// Fixes a queen. Throws std::invalid_argument if the square is off the board.
  /// A queen that is attacked, or on a blocked square, leaves a board with no solution.
  Board& place(Square square);

  [[nodiscard]] int size() const noexcept { return size_; }
  [[nodiscard]] const std::vector<Square>& queens() const noexcept { return queens_; }

  /// Throws std::invalid_argument if the square is off the board.
  [[nodiscard]] bool is_blocked(Square square) const;

  /// True when nothing is blocked or fixed.
  [[nodiscard]] bool is_plain() const noexcept;

  /// Bit c is set if the blocked squares and fixed queens let this row's queen stand in column c.
  /// Throws std::invalid_argument if the row is off the board.
  [[nodiscard]] std::uint64_t allowed(int row) const;

  /// The first two fixed queens that attack each other, in the order they were placed.
  [[nodiscard]] std::optional<std::pair<Square, Square>> attacking_pair() const;

 private:
  int size_;
  std::array<std::uint64_t, max_size> blocked_{};
  std::vector<Square> queens_;
};

}  // namespace nqueens
