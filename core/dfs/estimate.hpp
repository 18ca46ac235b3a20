#pragma once

#include "core/problem.hpp"

namespace nqueens::dfs {

// Rough seconds to search the whole problem on one core, without symmetry. Takes well under a
// millisecond, and gives the same answer every time.
double estimate_cost(const Problem& problem);

}  // namespace nqueens::dfs
