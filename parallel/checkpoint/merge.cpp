#include "parallel/checkpoint/merge.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <vector>

#include "parallel/checkpoint/checkpoint.hpp"

namespace nqueens::checkpoint {
namespace {

constexpr std::size_t most_listed = 12;
constexpr TaskId most_shards_guessed = 4096;
constexpr TaskId least_tasks_in_a_guessed_shard = 3;

Merged empty_merge(const Reader& reader, const Header& header) {
  auto plan = reader.make_plan(header.problem, header.engine);
  const Plan& planned = *plan;
  return {std::move(plan), Ledger(planned)};
}

[[noreturn]] void refuse_without_header(const std::vector<Reader>& readers) {
  if (readers.empty()) throw std::invalid_argument("give at least one checkpoint file");
  const Reader& first = readers.front();
  if (first.is_unstarted()) {
    throw std::invalid_argument(first.name() + " is empty or ends inside its header on line 1");
  }
  throw std::invalid_argument(first.name() +
                              " line 1 is not an intact header: resume the count with this file, "
                              "which restores the header and keeps the records");
}

std::string listed(const std::vector<TaskId>& numbers, const std::string& suffix) {
  std::string text;
  for (std::size_t i = 0; i < std::min(numbers.size(), most_listed); ++i) {
    text += (i == 0 ? "" : ", ") + std::to_string(numbers[i]) + suffix;
  }
  return numbers.size() > most_listed ? text + ", ..." : text;
}

// Files do not say which shard wrote them, but the gaps do: a shard runs its tasks in order, so
// what it lacks is a tail. Gives the shards that lack one, or nothing if the gaps have another
// shape.
std::optional<std::vector<TaskId>> unfinished_shards(const Ledger& ledger,
                                                     const std::vector<TaskId>& missing,
                                                     TaskId shards) {
  const TaskId tasks = ledger.plan().task_count();
  const auto starts_a_tail = [&](TaskId task) {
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

Merged merge(std::span<const std::filesystem::path> paths, const NoticeSink& notice,
             const std::stop_token& stop) {
  std::optional<Merged> merged;
  std::vector<Reader> waiting;  // for a file with an intact header
  for (const std::filesystem::path& path : paths) {
    waiting.emplace_back(path, stop);
    const std::optional<Header>& header = waiting.back().header();
    if (!merged && header) merged.emplace(empty_merge(waiting.back(), *header));
    if (!merged) continue;
    for (Reader& reader : waiting) {
      if (notice && reader.is_unstarted()) notice(reader.name() + " holds no records");
      reader.read_into(merged->ledger, notice);
    }
    waiting.clear();
  }
  if (!merged) refuse_without_header(waiting);
  return std::move(*merged);
}

void save(const Ledger& ledger, const std::filesystem::path& path, const std::stop_token& stop) {
  Checkpoint output(path, stop);
  Ledger present(ledger.plan());
  output.start(present, {});
  const TaskId tasks = ledger.plan().task_count();
  for (TaskId task = 0; task < tasks; ++task) {
    if (!ledger.has(task) || !present.has(task)) continue;
    if (ledger.record(task).value == present.record(task).value) continue;
    throw VerificationError("records disagree: " + ledger.name(task) + " is " +
                            to_string(ledger.record(task).value) + ", but " + present.name(task) +
                            " is " + to_string(present.record(task).value));
  }
  output.sync_in_background();
  for (TaskId task = 0; task < tasks; ++task) {
    throw_if_stopped(stop);
    if (ledger.has(task) && !present.has(task)) output.append(ledger.record(task));
  }
  output.finish();
}

std::string describe_missing(const Ledger& ledger) {
  const TaskId tasks = ledger.plan().task_count();
  std::vector<TaskId> missing;
  for (TaskId task = 0; task < tasks; ++task) {
    if (!ledger.has(task)) missing.push_back(task);
  }
  std::string text = std::to_string(missing.size()) + " of " + std::to_string(tasks) + " tasks " +
                     (missing.size() == 1 ? "is" : "are") + " missing: " + listed(missing, "");
  for (TaskId shards = 1; shards <= std::min(tasks, most_shards_guessed); ++shards) {
    const auto found = unfinished_shards(ledger, missing, shards);
    if (!found) continue;
    if (found->size() == shards) break;
    return text + (found->size() == 1 ? " (all in shard " : " (all in shards ") +
           listed(*found, '/' + std::to_string(shards)) + ")";
  }
  return text;
}

}  // namespace nqueens::checkpoint
