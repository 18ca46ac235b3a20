// Choosing an engine, by name or by the board.
#pragma once

#include <memory>

#include "core/plan.hpp"

namespace nqueens {

// The choice for Engine::automatic depends on the problem alone, so shards agree on it.
// Throws std::invalid_argument if the engine has no such version for this problem.
std::unique_ptr<Plan> make_plan(const Problem& problem, Engine engine,
                                const PlanOptions& options = {});

}  // namespace nqueens
