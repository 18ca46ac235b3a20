#pragma once

#include "core/problem.hpp"

namespace nqueens::dfs {

// About how many nodes the whole tree has, without symmetry. Takes well under a
// millisecond, and gives the same answer every time.
double estimate_nodes(const Problem& problem);

}  // namespace nqueens::dfs
