#include "core/join/crowding.hpp"

namespace nqueens::join {
namespace {

// Positions are doubled and measured from the middle, which makes every spread four times larger.
class Moments {
 public:
  explicit Moments(int n) : n_(n) {}

  void add(int parity, int line) {
    const int position = 2 * (2 * line + parity) - (n_ - 1);
    ++count_;
    sum_ += position;
    squares_ += position * position;
  }

  [[nodiscard]] int spread() const { return spread_about_middle() - sum_ * sum_; }
  [[nodiscard]] int spread_about_middle() const { return count_ * squares_; }

 private:
  int n_;
  int count_ = 0, sum_ = 0, squares_ = 0;
};

// No choice of rows or of columns for this colour spreads more than the outermost lines.
int widest_spread(const Layer& layer, int colour) {
  Moments outermost(layer.problem().n);
  for (const int parity : {even, odd}) {
    const CentreFirst& order = layer.order(parity);
    for (const int line :
         std::span(order.begin(), order.end()).last(layer.queens(colour, parity))) {
      outermost.add(parity, line);
    }
  }
  return outermost.spread_about_middle();
}

bool is_too_narrow(const Layer& layer, int colour, int row_spread) {
  const int q = layer.queens(colour, even) + layer.queens(colour, odd);
  return 3 * (row_spread + widest_spread(layer, colour)) < 4 * q * q * (q * q - 1);
}

}  // namespace

bool is_overcrowded(const Layer& layer, LineSet a, LineSet b) {
  const int n = layer.problem().n;
  std::array rows{Moments(n), Moments(n)};
  for (int row = 0; row < n; ++row) {
    rows[has_bit(row % 2 == even ? a : b, row / 2) ? white : black].add(row % 2, row / 2);
  }
  return is_too_narrow(layer, white, rows[white].spread()) ||
         is_too_narrow(layer, black, rows[black].spread());
}

bool is_overcrowded(const Layer& layer) {
  return is_too_narrow(layer, white, widest_spread(layer, white)) ||
         is_too_narrow(layer, black, widest_spread(layer, black));
}

}  // namespace nqueens::join
