// The eight symmetries of a plain board, as a few thinner problems with weights.
#pragma once

#include <cstdint>
#include <vector>

#include "core/problem.hpp"

namespace nqueens::dfs {

struct Case {
  Problem problem;
  std::uint32_t weight;
};

// The weighted counts of the cases add up to the problem's count. Checkpoints store positions in
// this list, so its order is fixed. A problem that is not plain is its own single case.
std::vector<Case> symmetry_cases(const Problem& problem);

}  // namespace nqueens::dfs
