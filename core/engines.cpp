#include "core/engines.hpp"

#include <optional>
#include <stdexcept>
#include <string>

#include "core/dfs/plan.hpp"
#include "core/join/engine.hpp"
#include "core/puzzle/survey.hpp"
#include "core/symmetry.hpp"

namespace nqueens {
namespace {

// Fixed queens prune a search at once, but the join still has to visit every entry of its tables.
// Shards must agree on the engine, so this rule is not tuned with either of them.
Engine faster_engine(const Problem& problem, const std::optional<Survey>& survey,
                     const std::stop_token& stop) {
  constexpr int smallest_n_for_join = 14;
  constexpr double nodes_per_table = 4000;
  constexpr double nodes_per_entry = 1;
  if (problem.n < smallest_n_for_join || problem.is_large()) return Engine::dfs;
  if (!survey) return Engine::join;
  const double nodes = survey->nodes();
  // A search of fewer nodes is over before the join would have counted its tables.
  const double nodes_worth_planning_a_join = problem.n <= 20 ? 3e6 : 5e7;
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

std::string to_string(Engine engine) {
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
    if (name == to_string(engine)) return engine;
  }
  throw std::invalid_argument("unknown engine '" + std::string(name) + "': use auto, dfs or join");
}

std::unique_ptr<Plan> make_plan(const Problem& problem, Engine engine, const PlanOptions& options) {
  throw_if_stopped(options.stop);
  if (options.symmetry) return plan_of_symmetry(problem, engine, options);
  if (engine == Engine::join && problem.is_large()) {
    throw std::invalid_argument("the join engine counts only up to n = " +
                                std::to_string(max_count_size) + ": leave the engine out");
  }
  std::optional<Survey> survey;
  if (engine != Engine::join && is_worth_a_survey(problem)) survey.emplace(problem, options.stop);
  if (engine == Engine::automatic) engine = faster_engine(problem, survey, options.stop);
  const std::string name = to_string(engine);
  auto plan = engine == Engine::join           ? join::make_plan(problem, options)
              : survey && options.version != 1 ? survey->make_plan(options)
                                               : dfs::make_plan(problem, options);
  if (plan) return plan;
  throw std::invalid_argument("this release has no version " +
                              std::to_string(options.version.value_or(0)) + " of the " + name +
                              " plan for this board");
}

}  // namespace nqueens
