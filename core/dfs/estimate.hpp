#pragma once

#include "core/problem.hpp"

namespace nqueens::dfs {

// About how many nodes the tree has down to `rows` queens, without symmetry. Takes well under a
// millisecond. The plans of puzzles depend on its result, so it must not change.
double estimate_nodes(const Problem& problem, int rows = max_count_size);

}  // namespace nqueens::dfs
