// The dfs engine's tasks: the placements of the first few rows of each symmetry case.
#pragma once

#include <memory>

#include "core/plan.hpp"

namespace nqueens::dfs {

std::unique_ptr<Plan> make_plan(const Problem& problem);

}  // namespace nqueens::dfs
