// Which tasks a shard has, and its name in a checkpoint.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/plan.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens {

// Shard 3..4/16 has tasks 3, 4, 19, 20, 35, 36 and so on.
inline bool is_in_shard(TaskId task, const Shard& shard) {
  const TaskId part = task % shard.count;
  return part >= shard.index && part - shard.index < shard.parts;
}

// In rising order.
template <class Visit>
void for_each_task_in(const Shard& shard, TaskId tasks, const Visit& visit) {
  for (std::uint64_t first = shard.index; first < tasks; first += shard.count) {
    for (std::uint64_t task = first; task < first + shard.parts && task < tasks; ++task) {
      visit(static_cast<TaskId>(task));
    }
  }
}

// Throws std::invalid_argument unless all of the shard's parts exist.
void validate_shard(const Shard& shard);

// The inverse of to_string. Nothing for any other text.
std::optional<Shard> shard_named(const std::string& name);

}  // namespace nqueens
