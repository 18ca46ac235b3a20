#include "core/engines.hpp"

#include <stdexcept>
#include <string>

#include "core/dfs/plan.hpp"
#include "core/join/plan.hpp"

namespace nqueens {

std::string_view engine_name(Engine engine) {
  switch (engine) {
    case Engine::automatic:
      return "auto";
    case Engine::dfs:
      return "dfs";
    case Engine::join:
      return "join";
  }
  throw std::invalid_argument("the engine must be automatic, dfs or join");
}

Engine parse_engine(std::string_view name) {
  for (const Engine engine : {Engine::automatic, Engine::dfs, Engine::join}) {
    if (name == engine_name(engine)) return engine;
  }
  throw std::invalid_argument("unknown engine '" + std::string(name) + "': use auto, dfs or join");
}

std::unique_ptr<Plan> make_plan(const Problem& problem, Engine engine) {
  if (engine == Engine::join ||
      (engine == Engine::automatic && problem.n >= 14 && problem.is_plain()))
    return join::make_plan(problem);
  return dfs::make_plan(problem);
}

}  // namespace nqueens
