// Which tasks a shard has, and its name in a checkpoint.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/plan.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens {

// In rising order. Shard 3..4/16 has tasks 3, 4, 19, 20, 35, 36 and so on, and no shard means all.
std::vector<TaskId> tasks_in(const std::optional<Shard>& shard, const Plan& plan);

// Throws std::invalid_argument unless all of the shard's parts exist.
void validate_shard(const Shard& shard);

// The inverse of to_string. Nothing for any other text.
std::optional<Shard> shard_named(const std::string& name);

}  // namespace nqueens
