#include "parallel/count/shard.hpp"

#include <algorithm>
#include <locale>
#include <sstream>
#include <stdexcept>

namespace nqueens {

std::string to_string(const Shard& shard) {
  const std::string last =
      shard.parts > 1 ? ".." + std::to_string(std::uint64_t{shard.index} + shard.parts - 1) : "";
  return std::to_string(shard.index) + last + "/" + std::to_string(shard.count);
}

std::vector<TaskId> tasks_in(const std::optional<Shard>& shard, const Plan& plan) {
  const auto [index, count, parts] = shard.value_or(Shard());
  const std::uint64_t end = plan.task_count();
  std::vector<TaskId> tasks;
  tasks.reserve(std::min(end, (end / count + 1) * parts));
  for (std::uint64_t first = index; first < end; first += count) {
    for (std::uint64_t task = first; task < std::min(first + parts, end); ++task) {
      tasks.push_back(static_cast<TaskId>(task));
    }
  }
  return tasks;
}

void validate_shard(const Shard& shard) {
  if (shard.index >= shard.count) {
    throw std::invalid_argument("shards count from 0, so shard I/K needs I below K");
  }
  if (shard.parts == 0 || shard.parts > shard.count - shard.index) {
    throw std::invalid_argument("shard A..B/K needs B from A to K - 1");
  }
}

std::optional<Shard> shard_named(const std::string& name) {
  if (name.empty()) return std::nullopt;
  std::istringstream text(name);
  text.imbue(std::locale::classic());
  Shard shard;
  text >> shard.index;
  std::uint32_t last = shard.index;
  if (text.peek() == '.') text.ignore(2) >> last;
  text.ignore(1) >> shard.count;
  shard.parts = last - shard.index + 1;
  const bool exists = shard.index <= last && last < shard.count;
  return exists && to_string(shard) == name ? std::optional(shard) : std::nullopt;
}

}  // namespace nqueens
