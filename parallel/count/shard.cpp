#include "parallel/count/shard.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <string_view>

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
  std::string_view rest = name;
  const auto take_number_after = [&](std::string_view mark) -> std::optional<std::uint32_t> {
    if (!rest.starts_with(mark)) return std::nullopt;
    std::uint32_t number = 0;
    const auto [end, error] =
        std::from_chars(rest.data() + mark.size(), rest.data() + rest.size(), number);
    if (error != std::errc()) return std::nullopt;
    rest.remove_prefix(end - rest.data());
    return number;
  };
  const auto first = take_number_after("");
  const auto last = rest.starts_with("..") ? take_number_after("..") : first;
  const auto count = take_number_after("/");
  if (!first || !last || !count || !rest.empty()) return std::nullopt;
  if (*first > *last || *last >= *count) return std::nullopt;
  return Shard{*first, *count, *last - *first + 1};
}

Shard parse_shard(const std::string& text) {
  if (const std::optional<Shard> shard = shard_named(text)) return *shard;
  throw std::invalid_argument(
      "a shard must be I/K or A..B/K, such as 3/16 or 4..7/16, where the parts count from 0 to "
      "K - 1 and A is at most B, not '" +
      text + "'");
}

}  // namespace nqueens
