// The join engine as a plan: a version's tasks, their costs, and workers to run them.
#pragma once

#include <memory>

#include "core/plan.hpp"

namespace nqueens::join {

// Nothing if this problem has no such version.
std::unique_ptr<Plan> make_plan(const Problem& problem, const PlanOptions& options = {});

// The tables that version 1 makes for a problem, and all their entries. However few the solutions,
// the join takes time for each.
struct TableCount {
  double tables = 0, entries = 0;
};
TableCount count_tables(const Problem& problem, const std::stop_token& stop);

}  // namespace nqueens::join
