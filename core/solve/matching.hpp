// A quick proof that some puzzles are impossible.
#pragma once

#include "nqueens/board.hpp"

namespace nqueens {

// False if the rows cannot each have a column of their own, even with the diagonals ignored. When
// a blocked region leaves 33 rows with 31 columns, a search would try every way to fill them.
bool has_column_for_each_row(const Board& board);

}  // namespace nqueens
