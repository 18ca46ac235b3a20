// The dfs engine's tasks: the placements of the first few rows of each symmetry case.
#pragma once

#include <memory>

#include "core/plan.hpp"

namespace nqueens::dfs {

// Nothing if there is no such version.
std::unique_ptr<Plan> make_plan(const Problem& problem, const PlanOptions& options = {});

}  // namespace nqueens::dfs
