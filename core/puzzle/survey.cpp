#include "core/puzzle/survey.hpp"

#include <algorithm>
#include <limits>

#include "core/dfs/estimate.hpp"
#include "core/dfs/plan.hpp"
#include "core/puzzle/matching.hpp"
#include "core/puzzle/walk.hpp"

namespace nqueens {
namespace {

constexpr int sweep_version = 2;
constexpr int walk_version = 3;

// The board with its top, bottom, left and right side as row 0.
std::vector<dfs::Case> seen_from_each_side(const Grid& grid) {
  std::vector<dfs::Case> sides;
  for (const Grid& image : {grid, grid.transposed()}) {
    Problem problem = image.problem(image.size());
    sides.push_back({problem, 0});
    std::reverse(problem.allowed.begin(), problem.allowed.begin() + problem.n);
    sides.push_back({problem, 0});
  }
  return sides;
}

}  // namespace

bool is_worth_a_survey(const Problem& problem) {
  constexpr int smallest_n = 14;
  return problem.n >= smallest_n && !problem.is_plain();
}

Survey::Survey(const Problem& problem, const std::stop_token& stop)
    : problem_(problem),
      narrowed_(narrowed_by_matching(Grid::of(problem), stop)),
      walk_steps_(estimate_walk(GridTree(narrowed_), narrowed_, 61).steps),
      side_nodes_(std::numeric_limits<double>::infinity()) {
  if (problem.is_large()) return;  // the vector search cannot skip the filled rows and columns
  const std::vector<dfs::Case> sides = seen_from_each_side(narrowed_);
  for (std::size_t side = 0; side < sides.size(); ++side) {
    const double nodes = dfs::estimate_nodes(sides[side].problem);
    if (nodes >= side_nodes_) continue;
    side_nodes_ = nodes;
    best_side_ = side;
  }
}

double Survey::nodes() const { return std::min(side_nodes_, walk_steps_ * nodes_per_step); }

std::unique_ptr<Plan> Survey::make_plan(const PlanOptions& options) const {
  const int cheapest = side_nodes_ < walk_steps_ * nodes_per_step ? sweep_version : walk_version;
  const int version = options.version.value_or(cheapest);
  if (version == walk_version)
    return make_walk_plan(problem_, narrowed_, walk_steps_, options.stop);
  if (version != sweep_version || problem_.is_large()) return nullptr;

  constexpr double nodes_per_task = 1 << 20;
  constexpr double most_tasks_wanted = 1 << 17;
  const auto wanted =
      static_cast<std::size_t>(std::min(side_nodes_ / nodes_per_task, most_tasks_wanted));
  dfs::Recipe recipe{sweep_version, seen_from_each_side(narrowed_), wanted};
  recipe.cases[best_side_].weight = 1;
  return dfs::make_plan(problem_, std::move(recipe), options.stop);
}

}  // namespace nqueens
