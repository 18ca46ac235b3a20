#include "parallel/checkpoint/missing.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace nqueens::checkpoint {
namespace {

constexpr std::size_t most_listed = 12;
constexpr TaskId most_shards_guessed = 4096;
constexpr TaskId least_tasks_in_a_guessed_shard = 3;

// A guess is a convenience, and is given up after about this many looks at the ledger.
constexpr std::int64_t most_looks = 50'000'000;

std::string listed(const std::vector<TaskId>& numbers, const std::string& suffix) {
  std::string text;
  for (std::size_t i = 0; i < std::min(numbers.size(), most_listed); ++i) {
    text += (i == 0 ? "" : ", ") + std::to_string(numbers[i]) + suffix;
  }
  return numbers.size() > most_listed ? text + ", ..." : text;
}

// A shard runs its tasks in order, so what it lacks is a tail. That shows in the gaps, however the
// files were merged or cut up since. Gives the shards that lack a tail, or nothing if the gaps have
// another shape.
std::optional<std::vector<TaskId>> unfinished_shards(const Ledger& ledger,
                                                     const std::vector<TaskId>& missing,
                                                     TaskId shards, std::int64_t& looks) {
  const TaskId tasks = ledger.plan().task_count();
  const auto starts_a_tail = [&](TaskId task) {
    ++looks;
    return task + shards >= tasks || !ledger.has(task + shards);
  };
  if (!std::ranges::all_of(missing, starts_a_tail)) return std::nullopt;
  std::vector<TaskId> found;
  for (TaskId task = tasks - shards; task < tasks; ++task) {
    if (!ledger.has(task)) found.push_back(task % shards);
  }
  if (missing.size() < found.size() * least_tasks_in_a_guessed_shard) return std::nullopt;
  std::ranges::sort(found);
  return found;
}

}  // namespace

std::string describe_missing(const Ledger& ledger) {
  const TaskId tasks = ledger.plan().task_count();
  std::vector<TaskId> missing;
  for (TaskId task = 0; task < tasks; ++task) {
    if (!ledger.has(task)) missing.push_back(task);
  }
  if (missing.empty()) return "";
  std::string text = std::to_string(missing.size()) + " of " + std::to_string(tasks) + " tasks " +
                     (missing.size() == 1 ? "is" : "are") + " missing: " + listed(missing, "");
  const TaskId most_shards = std::min(tasks, most_shards_guessed);
  std::int64_t looks = 0;
  for (TaskId shards = 1; shards <= most_shards && looks < most_looks; ++shards) {
    const auto found = unfinished_shards(ledger, missing, shards, looks);
    if (!found) continue;
    if (found->size() == shards) break;
    return text + (found->size() == 1 ? " (all in shard " : " (all in shards ") +
           listed(*found, '/' + std::to_string(shards)) + ")";
  }
  return text;
}

}  // namespace nqueens::checkpoint
