// A plan is a set of tasks with a name that lasts: a problem, an engine and a version. That is what
// checkpoints, shards and MPI need, because they join values that were computed apart.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "core/problem.hpp"
#include "core/tasks.hpp"
#include "nqueens/board.hpp"
#include "nqueens/options.hpp"

namespace nqueens {

// The part of the sum that a task stands for, in the engine's own terms:
//   dfs   versions 1 and 2: {case, the column of row 0, the column of row 1, ...}
//         version 3: {row, column, row, column, ...}
//   join  version 1: {k, first a, last a + 1, first b, last b + 1}
//         version 2: {k, b, first a, last a + 1, first shift, last shift + 1}
//   a symmetric count  {row, column, row, column, ...}, one queen for each orbit that is placed
using Piece = std::vector<std::uint32_t>;

class Plan : public Tasks {
 public:
  explicit Plan(const Problem& problem) : problem_(problem) {}

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] virtual Engine engine() const = 0;

  // If there is one, the plan counts only the solutions that this turn leaves unchanged.
  [[nodiscard]] virtual std::optional<Turn> symmetry() const { return std::nullopt; }

  // Problem, engine and version fix each task's number, piece and value for ever, on any machine.
  [[nodiscard]] virtual int version() const = 0;
  [[nodiscard]] virtual Piece piece(TaskId task) const = 0;

 private:
  Problem problem_;
};

struct PlanOptions {
  std::optional<int> version = {};    // as a checkpoint names it; none: the fastest for the problem
  std::stop_token stop = {};          // planning throws Cancelled on request
  std::optional<Turn> symmetry = {};  // as Plan::symmetry; it needs a plain problem
};

}  // namespace nqueens
