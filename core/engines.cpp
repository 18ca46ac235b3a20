#include "core/engines.hpp"

#include <stdexcept>
#include <string>

#include "core/dfs/estimate.hpp"
#include "core/dfs/plan.hpp"
#include "core/join/plan.hpp"

namespace nqueens {
namespace {

constexpr int smallest_n_for_join = 14;
constexpr double cost_of_planning_a_join = 5e-3;

[[noreturn]] void refuse_engine() {
  throw std::invalid_argument("the engine must be automatic, dfs or join");
}

// Fixed queens prune a search at once, but the join still has to visit every pair of row sets.
std::unique_ptr<Plan> make_faster_plan(const Problem& problem) {
  if (problem.n < smallest_n_for_join) return dfs::make_plan(problem);
  if (problem.is_plain()) return join::make_plan(problem);
  const double searching = dfs::estimate_cost(problem);
  if (searching > cost_of_planning_a_join) {
    std::unique_ptr<Plan> joining = join::make_plan(problem);
    if (joining->total_cost() < searching) return joining;
  }
  return dfs::make_plan(problem);
}

}  // namespace

std::string_view engine_name(Engine engine) {
  switch (engine) {
    case Engine::automatic:
      return "auto";
    case Engine::dfs:
      return "dfs";
    case Engine::join:
      return "join";
  }
  refuse_engine();
}

Engine parse_engine(std::string_view name) {
  for (const Engine engine : {Engine::automatic, Engine::dfs, Engine::join}) {
    if (name == engine_name(engine)) return engine;
  }
  throw std::invalid_argument("unknown engine '" + std::string(name) + "': use auto, dfs or join");
}

std::unique_ptr<Plan> make_plan(const Problem& problem, Engine engine, const PlanOptions& options) {
  if (options.version.value_or(1) != 1) {
    throw std::invalid_argument("this release has no version " + std::to_string(*options.version) +
                                " of the " + std::string(engine_name(engine)) +
                                " plan for this board");
  }
  throw_if_stopped(options.stop);
  switch (engine) {
    case Engine::automatic:
      return make_faster_plan(problem);
    case Engine::dfs:
      return dfs::make_plan(problem);
    case Engine::join:
      return join::make_plan(problem);
  }
  refuse_engine();
}

}  // namespace nqueens
