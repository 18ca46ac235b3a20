// Drawing solutions as chessboards.
#pragma once

#include <span>
#include <string>

#include "nqueens/board.hpp"

namespace nqueens {

// Beyond these, viewers give up and a queen is smaller than a pixel.
inline constexpr int max_svg_size = 1000;
inline constexpr std::size_t max_svg_boards = 10'000;

// One picture with the solutions side by side, wrapped into rows. The puzzle's fixed queens and
// blocked squares are marked; for a plain board of any size, pass Board(0). There is no text in
// the picture, so it needs no font.
std::string draw_svg(int n, std::span<const Solution> solutions, const Board& puzzle);

// The puzzle alone.
std::string draw_svg(const Board& puzzle);

}  // namespace nqueens
