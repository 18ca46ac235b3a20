// The dfs engine's tasks: the placements of the first few rows of each symmetry case.
#pragma once

#include <memory>

#include "core/dfs/cases.hpp"
#include "core/plan.hpp"

namespace nqueens::dfs {

// Version 1, or nothing if the options ask for another. See core/puzzle/survey.hpp for those.
std::unique_ptr<Plan> make_plan(const Problem& problem, const PlanOptions& options = {});

// What sets one version of the row-by-row plan apart from another.
struct Recipe {
  int version;
  std::vector<Case> cases;   // one of weight 0 gets no tasks
  std::size_t wanted_tasks;  // tasks are split by another row until there are this many
};

std::unique_ptr<Plan> make_plan(const Problem& problem, Recipe recipe, const std::stop_token& stop);

}  // namespace nqueens::dfs
