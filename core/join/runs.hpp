// Sorting a program's entries, so that the tally can add several to a row at once.
#pragma once

#include "core/join/program.hpp"

namespace nqueens::join {

// Reorders each pass into runs. That costs more than one use saves, so it pays only for a program
// that is kept.
void sort_into_runs(Program& program);

}  // namespace nqueens::join
