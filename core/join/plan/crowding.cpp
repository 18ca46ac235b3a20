#include "core/join/plan/crowding.hpp"

namespace nqueens::join {
namespace {

// Positions are doubled and measured from the middle, which makes every spread four times larger.
struct Moments {
  Moments(int n, std::uint32_t lines) : count(std::popcount(lines)) {
    for (const int line : bits_of(lines)) {
      const int position = 2 * line - (n - 1);
      sum += position;
      squares += position * position;
    }
  }

  [[nodiscard]] int spread() const { return spread_about_middle() - sum * sum; }
  [[nodiscard]] int spread_about_middle() const { return count * squares; }

  int count, sum = 0, squares = 0;
};

std::uint32_t outermost_lines(int n, int parity, int count) {
  const CentreFirst order(n, parity);
  std::uint32_t lines = 0;
  for (const int line : std::span(order.begin(), order.end()).last(count)) {
    lines |= 1U << (2 * line + parity);
  }
  return lines;
}

}  // namespace

// No choice of rows or of columns for a colour spreads more than the outermost lines.
Crowding::Crowding(int n, int even_lines, int odd_lines) : n_(n) {
  for (const int colour : {white, black}) {
    const int on_even = colour == white ? even_lines : line_count(n, even) - even_lines;
    const int on_odd = colour == white ? odd_lines : line_count(n, odd) - odd_lines;
    const Moments widest(n, outermost_lines(n, even, on_even) | outermost_lines(n, odd, on_odd));
    queens_[colour] = widest.count;
    widest_spread_[colour] = widest.spread_about_middle();
  }
}

bool Crowding::is_too_narrow(int colour, int row_spread) const {
  const int q = queens_[colour];
  return 3 * (row_spread + widest_spread_[colour]) < 4 * q * q * (q * q - 1);
}

bool Crowding::rules_out_all() const {
  return is_too_narrow(white, widest_spread_[white]) || is_too_narrow(black, widest_spread_[black]);
}

bool Crowding::rules_out(std::uint32_t white_rows) const {
  return is_too_narrow(white, Moments(n_, white_rows).spread()) ||
         is_too_narrow(black, Moments(n_, low_bits(n_) ^ white_rows).spread());
}

}  // namespace nqueens::join
