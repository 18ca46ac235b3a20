// What the engines count: n, and the squares allowed in each row.
#pragma once

#include <array>
#include <cstdint>

#include "nqueens/board.hpp"

namespace nqueens {

struct Problem {
  int n = 0;
  std::array<std::uint32_t, max_count_size> allowed{};  // bit c of row r; zero from row n on

  // Both throw std::invalid_argument unless 0 <= n <= max_count_size.
  static Problem plain(int n);
  static Problem from(const Board& board);

  // Only a plain problem is known to have the square's symmetries.
  [[nodiscard]] bool is_plain() const { return *this == plain(n); }

  void block(Square square);
  void place(Square queen);

  friend bool operator==(const Problem&, const Problem&) = default;
};

}  // namespace nqueens
