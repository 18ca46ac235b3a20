// Solutions up to rotation and reflection.
#pragma once

#include <memory>
#include <span>

#include "core/plan.hpp"
#include "nqueens/turn.hpp"

namespace nqueens {

// True if none of the solution's seven other images comes before it in lexicographic order.
bool is_first_of_class(std::span<const int> columns);

// Counts the solutions of the plain board that the turn leaves unchanged. Never checkpointed.
std::unique_ptr<Plan> make_symmetric_plan(int n, Turn turn);

// Burnside's lemma. Throws VerificationError if the counts cannot belong to one board.
Count count_classes(int n, Count all, Count fixed_by_half_turn, Count fixed_by_quarter_turn);

}  // namespace nqueens
