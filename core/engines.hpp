// Choosing an engine, by name or by the board.
#pragma once

#include <memory>
#include <string_view>

#include "core/plan.hpp"

namespace nqueens {

// "auto", "dfs" or "join". Parsing throws std::invalid_argument, listing them.
std::string_view engine_name(Engine engine);
Engine parse_engine(std::string_view name);

// The choice for Engine::automatic depends on the problem alone, so shards agree on it.
// Throws std::invalid_argument if the engine has no such version for this problem.
std::unique_ptr<Plan> make_plan(const Problem& problem, Engine engine,
                                const PlanOptions& options = {});

}  // namespace nqueens
