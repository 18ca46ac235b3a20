#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "nqueens/config.h"

namespace nqueens {

/// The most empty rows that can be counted or listed, and so the largest n for a plain board.
inline constexpr int max_count_size = 32;

/// The largest puzzle that can be counted or listed, if at most max_count_size rows are empty.
inline constexpr int max_count_puzzle_size = 10'000;

/// The largest Board.
inline constexpr int max_board_size = 1'000'000;

/// The column of each row's queen. Rows and columns count from 0, and row 0 is printed first.
using Solution = std::vector<int>;

struct Square {
  int row = 0;
  int column = 0;

  friend constexpr bool operator==(const Square&, const Square&) = default;
};

/// The direction of a diagonal from left to right, as the board is printed. Along a rising diagonal
/// row + column is constant, and along a falling one row - column.
enum class Slope { rising, falling };

/// A rotation of the board, by 180 or 90 degrees.
enum class Turn { half, quarter };

/// "half-turn" or "quarter-turn".
[[nodiscard]] NQUEENS_API std::string to_string(Turn turn);

/// An n × n puzzle: squares may be blocked, and queens fixed in advance.
/// A plain value: distinct boards, or one const board, may be used from any threads.
/// Its memory grows with what is blocked and fixed, not with n².
class NQUEENS_API Board {
 public:
  /// The largest board whose rows fit the mask of `allowed`. The limit on n is max_board_size.
  static constexpr int max_size = 64;

  /// An empty board. Throws std::invalid_argument unless 0 <= n <= max_board_size.
  explicit Board(int n);

  /// Forbids a square. Throws std::invalid_argument if it is off the board.
  Board& block(Square square);

  /// Forbids a whole diagonal, in constant time.
  /// Throws std::invalid_argument if the square is off the board.
  Board& block_diagonal(Square through, Slope slope);

  /// Fixes a queen. Throws std::invalid_argument if the square is off the board.
  /// A queen that is attacked, or on a blocked square, leaves a board with no solution.
  Board& place(Square square);

  /// Takes the queen off this square, if it has one. A blocked square stays blocked.
  /// Throws std::invalid_argument if the square is off the board.
  Board& remove(Square square);

  [[nodiscard]] int size() const noexcept { return size_; }

  /// The fixed queens, each once, in the order they were placed.
  [[nodiscard]] const std::vector<Square>& queens() const noexcept { return queens_; }

  /// Whether the square is blocked, alone or with a diagonal.
  /// Throws std::invalid_argument if the square is off the board.
  [[nodiscard]] bool is_blocked(Square square) const;

  /// The squares given to `block`, each once, in reading order.
  [[nodiscard]] std::vector<Square> blocked_squares() const;

  /// The diagonals given to `block_diagonal`, each once and named by its topmost square.
  [[nodiscard]] std::vector<std::pair<Square, Slope>> blocked_diagonals() const;

  /// True when nothing is blocked or fixed.
  [[nodiscard]] bool is_plain() const noexcept {
    return queens_.empty() && blocked_.empty() && blocked_lines_.empty();
  }

  /// Bit c is set if the blocked squares and fixed queens let this row's queen stand in column c.
  /// Throws std::invalid_argument if the row is off the board, or if n is above max_size.
  [[nodiscard]] std::uint64_t allowed(int row) const;

  /// The first two fixed queens that attack each other, in the order they were placed.
  [[nodiscard]] std::optional<std::pair<Square, Square>> attacking_pair() const;

  /// True for the same size, queens and blocked squares. The order in which they were given does
  /// not matter, nor whether a square was blocked alone or with a diagonal.
  [[nodiscard]] bool operator==(const Board& other) const;

 private:
  // A hash table of masks, each for a run of 64 squares in one row. That suits both a few scattered
  // squares and a full region. No mask is zero, so equal sets are equal tables.
  using SquareSet = std::unordered_map<std::uint64_t, std::uint64_t>;

  int size_;
  std::vector<Square> queens_;
  SquareSet queen_squares_;  // the same queens, for quick look-up
  SquareSet blocked_;
  std::vector<bool> blocked_lines_;  // one flag for each line; empty until a diagonal is blocked
};

/// Prints each row as a line of `Q` for a queen, `X` for a blocked square and `.` for the others.
NQUEENS_API std::ostream& operator<<(std::ostream& out, const Board& board);

}  // namespace nqueens
