// Choosing how to count a puzzle. Matching first drops the squares that no solution can use. Then
// samples of five trees say which search is cheapest:
//
//   plan dfs 2   the vector search, line by line from one of the board's four sides
//   plan dfs 3   the walk, which always fills the tightest line. It visits far fewer nodes where
//                the tight lines are scattered, but each node costs much more
//
// Shards must agree on the plan, so the choice depends on the problem alone, and is frozen with the
// plans. docs/plans.md defines them.
#pragma once

#include <memory>
#include <stop_token>

#include "core/plan.hpp"
#include "core/puzzle/grid.hpp"

namespace nqueens {

// The time of one step of the walk, in nodes of the vector search. On an AMD EPYC (Zen 5) a step
// takes about 32 ns, and a node 0.5 to 2 ns.
inline constexpr double nodes_per_step = 40;

// False for a plain board, whose sides are all alike, and for a puzzle so small that plan dfs 1
// counts it in about the time of a survey.
bool is_worth_a_survey(const Problem& problem);

class Survey {
 public:
  // Takes a millisecond or two. Throws Cancelled.
  Survey(const Problem& problem, const std::stop_token& stop);

  // The cost of the cheapest search, in nodes of the vector search.
  [[nodiscard]] double nodes() const;

  // By default the cheapest version. Nothing if the problem has no such version.
  [[nodiscard]] std::unique_ptr<Plan> make_plan(const PlanOptions& options) const;

 private:
  Problem problem_;
  Grid narrowed_;
  double walk_steps_;
  std::size_t best_side_ = 0;
  double side_nodes_;  // from that side
};

// Plan dfs 3. `narrowed` is the problem's grid after matching, and `steps` the estimate of its
// walk.
std::unique_ptr<Plan> make_walk_plan(const Problem& problem, const Grid& narrowed, double steps,
                                     const std::stop_token& stop);

}  // namespace nqueens
