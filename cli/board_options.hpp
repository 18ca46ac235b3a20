// The board that count, list and solve work on.
#pragma once

#include "cli/command.hpp"
#include "nqueens/board.hpp"

namespace nqueens::cli {

// `options`, followed by those that describe a puzzle.
std::vector<Option> with_board_options(std::vector<Option> options);

bool has_board_options(const Arguments& arguments);

// The argument "N" alone.
int read_size(const Arguments& arguments, int largest);

// From the argument "N" and the puzzle options. Refuses a size above `largest`, and "--unique" with
// a board that is not plain. Says so if the fixed queens alone rule out every solution.
Board read_board(const Arguments& arguments, int largest);

}  // namespace nqueens::cli
