// The board that count, list and solve work on.
#pragma once

#include "cli/command.hpp"
#include "nqueens/board.hpp"

namespace nqueens::cli {

// `options`, followed by those that describe a puzzle.
std::vector<Option> with_board_options(std::vector<Option> options);

// From the argument "N" and the puzzle options. Refuses a size above `largest`.
Board read_board(const Arguments& arguments, int largest);

}  // namespace nqueens::cli
