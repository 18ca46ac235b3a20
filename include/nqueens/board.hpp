#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "nqueens/export.h"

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

/// As a board is printed. A rising diagonal keeps row + column, and a falling one row - column.
enum class Slope { rising, falling };

/// An n × n puzzle: squares may be blocked, and queens fixed in advance.
/// A plain value: distinct boards, or one const board, may be used from any threads.
/// Its memory grows with what is blocked and fixed, not with n².
class NQUEENS_API Board {
  struct AnySize {};

 public:
  /// The largest board whose rows fit the mask of `allowed`. The limit on n is max_board_size.
  static constexpr int max_size = 64;

  /// An empty board. Throws std::invalid_argument unless 0 <= n <= max_board_size.
  explicit Board(int n, AnySize = {});

#ifdef NQUEENS_DEFINE_RELEASE_1_CONSTRUCTOR
  explicit Board(int n);
#endif

  /// Forbids a square. Throws std::invalid_argument if it is off the board.
  Board& block(Square square);

  /// Forbids a whole diagonal, in constant time.
  /// Throws std::invalid_argument if the square is off the board.
  Board& block_diagonal(Square through, Slope slope);

  /// Fixes a queen. Throws std::invalid_argument if the square is off the board.
  /// A queen that is attacked, or on a blocked square, leaves a board with no solution.
  Board& place(Square square);

  [[nodiscard]] int size() const noexcept { return marks_.size; }
  [[nodiscard]] const std::vector<Square>& queens() const noexcept { return queens_; }

  /// Throws std::invalid_argument if the square is off the board.
  [[nodiscard]] bool is_blocked(Square square) const;

  /// What is blocked, each once and in a fixed order. A diagonal is named by its topmost square.
  /// Up to n = max_size, a blocked diagonal is given as its squares instead.
  [[nodiscard]] std::vector<Square> blocked_squares() const;
  [[nodiscard]] std::vector<std::pair<Square, Slope>> blocked_diagonals() const;

  /// True when nothing is blocked or fixed.
  [[nodiscard]] bool is_plain() const noexcept;

  /// Bit c is set if the blocked squares and fixed queens let this row's queen stand in column c.
  /// Throws std::invalid_argument if the row is off the board, or if n is above max_size.
  [[nodiscard]] std::uint64_t allowed(int row) const;

  /// The first two fixed queens that attack each other, in the order they were placed.
  [[nodiscard]] std::optional<std::pair<Square, Square>> attacking_pair() const;

 private:
  struct Sparse;

  // Programs built against release 1 copy a board and read its size inline, so this is laid out as
  // an int and then 64 masks.
  struct Marks {
    explicit Marks(int n);
    Marks(const Marks& other);
    Marks(Marks&& other) noexcept;
    Marks& operator=(Marks other) noexcept;
    ~Marks();

    int size;
    union {
      std::array<std::uint64_t, max_size> blocked;  // up to max_size: bit c of row r
      Sparse* sparse;                               // above it; null until something is marked
    } held;
  };

  [[nodiscard]] bool is_large() const noexcept { return size() > max_size; }
  Sparse& sparse();

  Marks marks_;
  std::vector<Square> queens_;
};

}  // namespace nqueens
