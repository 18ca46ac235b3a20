// The benchmarks and the tests both check that a puzzle is as easy whichever way round it lies.
#pragma once

#include <utility>

#include "core/bits.hpp"
#include "nqueens/board.hpp"

namespace nqueens::suites {

// One of the board's eight images. The three bits of `symmetry` transpose the board, flip its rows
// and flip its columns, so image 0 is the board itself.
inline Board turned(const Board& board, unsigned symmetry) {
  const auto image = [&](Square square) {
    if (has_bit(symmetry, 0)) std::swap(square.row, square.column);
    if (has_bit(symmetry, 1)) square.row = board.size() - 1 - square.row;
    if (has_bit(symmetry, 2)) square.column = board.size() - 1 - square.column;
    return square;
  };
  Board result(board.size());
  for (const Square queen : board.queens()) result.place(image(queen));
  for (const Square square : board.blocked_squares()) result.block(image(square));
  return result;
}

}  // namespace nqueens::suites
