// The join engine's tasks: tiles of a few dozen row sets a, which share streams and indexes, by one
// or more row sets b.
#pragma once

#include <memory>

#include "core/plan.hpp"

namespace nqueens::join {

std::unique_ptr<Plan> make_plan(const Problem& problem);

}  // namespace nqueens::join
