#include "core/engines.hpp"

#include <stdexcept>
#include <string>

#include "core/dfs/estimate.hpp"
#include "core/dfs/plan.hpp"
#include "core/join/engine.hpp"
#include "core/symmetry.hpp"

namespace nqueens {
namespace {

[[noreturn]] void refuse_engine() {
  throw std::invalid_argument("the engine must be automatic, dfs or join");
}

// Fixed queens prune a search at once, but the join still has to visit every entry of its tables.
// Shards must agree on the engine, so this rule is not tuned with either of them.
Engine faster_engine(const Problem& problem, const std::stop_token& stop) {
  constexpr int smallest_n_for_join = 14;
  constexpr double nodes_worth_planning_a_join = 3e6;
  constexpr double nodes_per_table = 4000;
  constexpr double nodes_per_entry = 1;
  if (problem.n < smallest_n_for_join) return Engine::dfs;
  if (problem.is_plain()) return Engine::join;
  const double nodes = dfs::estimate_nodes(problem);
  if (nodes < nodes_worth_planning_a_join) return Engine::dfs;
  const auto [tables, entries] = join::count_tables(problem, stop);
  return nodes > tables * nodes_per_table + entries * nodes_per_entry ? Engine::join : Engine::dfs;
}

std::unique_ptr<Plan> plan_of_symmetry(const Problem& problem, Engine engine,
                                       const PlanOptions& options) {
  if (!problem.is_plain() || engine == Engine::join) {
    throw std::invalid_argument(
        "symmetric solutions are counted on a plain board, and not by the join engine");
  }
  auto plan = make_symmetric_plan(problem.n, *options.symmetry);
  if (options.version.value_or(plan->version()) == plan->version()) return plan;
  throw std::invalid_argument("this release has no version " + std::to_string(*options.version) +
                              " of the symmetric plan");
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

std::string to_string(Engine engine) { return std::string(engine_name(engine)); }

Engine parse_engine(std::string_view name) {
  for (const Engine engine : {Engine::automatic, Engine::dfs, Engine::join}) {
    if (name == engine_name(engine)) return engine;
  }
  throw std::invalid_argument("unknown engine '" + std::string(name) + "': use auto, dfs or join");
}

std::unique_ptr<Plan> make_plan(const Problem& problem, Engine engine, const PlanOptions& options) {
  throw_if_stopped(options.stop);
  if (options.symmetry) return plan_of_symmetry(problem, engine, options);
  if (engine == Engine::automatic) engine = faster_engine(problem, options.stop);
  const std::string name(engine_name(engine));
  auto plan = (engine == Engine::dfs ? dfs::make_plan : join::make_plan)(problem, options);
  if (plan) return plan;
  throw std::invalid_argument("this release has no version " +
                              std::to_string(options.version.value_or(0)) + " of the " + name +
                              " plan for this board");
}

}  // namespace nqueens
