// What the engines count: n, and the squares allowed in each row.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "nqueens/board.hpp"

namespace nqueens {

// Throws std::invalid_argument, naming the limit, unless the board can be counted and listed.
void require_countable(const Board& board);

struct Problem {
  int n = 0;
  std::array<std::uint32_t, max_count_size> allowed{};  // bit c of row r; zero after the last row

  // Above n = max_count_size, a problem is only what the fixed queens leave. These are then the
  // empty rows and columns in rising order, and bit c of allowed[r] is (rows[r], columns[c]).
  std::vector<int> rows = {};
  std::vector<int> columns = {};

  // Throws std::invalid_argument unless 0 <= n <= max_count_size.
  static Problem plain(int n);

  // Throws what require_countable does.
  static Problem from(const Board& board);

  [[nodiscard]] bool is_large() const { return n > max_count_size; }

  // How many masks of `allowed` are in use.
  [[nodiscard]] int size() const { return is_large() ? static_cast<int>(rows.size()) : n; }

  // Only a plain problem is known to have the square's symmetries.
  [[nodiscard]] bool is_plain() const { return !is_large() && *this == plain(n); }

  // Not for a large problem.
  void block(Square square);
  void place(Square queen);

  friend bool operator==(const Problem&, const Problem&) = default;
};

}  // namespace nqueens
