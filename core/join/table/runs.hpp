// Sorting a program's instructions, so that the tally can add several to a row at once.
#pragma once

#include "core/join/kernels/program.hpp"

namespace nqueens::join {

// Reorders each pass into runs. That costs more than one use saves, so it pays only for a program
// that is kept. There it saves 5% of a count of n = 20 or 21.
void sort_into_runs(Program& program);

}  // namespace nqueens::join
