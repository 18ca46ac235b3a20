// Solutions up to rotation and reflection.
#pragma once

#include <memory>

#include "core/plan.hpp"
#include "nqueens/board.hpp"
#include "nqueens/solve.hpp"

namespace nqueens {

// Counts the solutions of the plain board that the turn leaves unchanged. Checkpoints depend on its
// tasks, which docs/plans.md defines.
std::unique_ptr<Plan> make_symmetric_plan(int n, Turn turn);

// Burnside's lemma. Throws VerificationError if the counts cannot belong to one board.
Count count_classes(int n, Count all, Count fixed_by_half_turn, Count fixed_by_quarter_turn);

}  // namespace nqueens
