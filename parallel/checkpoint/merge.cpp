#include "parallel/checkpoint/merge.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <random>
#include <stdexcept>
#include <utility>

#include "parallel/checkpoint/append_file.hpp"
#include "parallel/checkpoint/reader.hpp"

namespace nqueens::checkpoint {
namespace {

constexpr std::size_t write_size = 1 << 16;

constexpr std::size_t most_listed = 12;  // numbers in a message

// Limits on guessing which shards are unfinished. The last one bounds the time that it takes.
constexpr TaskId most_shards_guessed = 4096;
constexpr TaskId least_tasks_in_a_guessed_shard = 3;
constexpr std::int64_t most_looks = 50'000'000;

Merged empty_merge(const Reader& reader) {
  const Header& header = reader.header();
  auto plan = reader.make_plan(header.problem, header.engine, header.symmetry);
  const Plan& planned = *plan;
  return {std::move(plan), Ledger(planned), {}};
}

void write_all(const Ledger& ledger, AppendFile& file, const std::stop_token& stop) {
  RecordWriter writer(ledger.plan());
  std::string text = format_line(Header::of(ledger.plan()));
  file.create();
  ledger.for_each_record([&](const Record& record) {
    throw_if_stopped(stop);
    text += writer.line(record, ledger.provenance(record.run));
    if (text.size() >= write_size) file.append(std::exchange(text, {}));
  });
  file.append(text);
  file.sync();
}

// The old file stays whole until the new one is on the disk.
void replace_with(const Ledger& ledger, const std::filesystem::path& path,
                  const std::stop_token& stop) {
  std::error_code error;
  std::filesystem::path target = std::filesystem::canonical(path, error);  // a link stays a link
  if (error) target = path;
  std::filesystem::path draft = target;
  draft += ".draft-" + std::to_string(std::random_device()());
  AppendFile file(draft);
  try {
    write_all(ledger, file, stop);
    file.replace(target);
  } catch (...) {
    std::filesystem::remove(draft, error);
    throw;
  }
}

std::string listed(const std::vector<TaskId>& numbers, const std::string& suffix) {
  std::string text;
  for (std::size_t i = 0; i < std::min(numbers.size(), most_listed); ++i) {
    text += (i == 0 ? "" : ", ") + std::to_string(numbers[i]) + suffix;
  }
  return numbers.size() > most_listed ? text + ", ..." : text;
}

// Tries whether the count was cut into `shards` shards, and gives the unfinished ones if so. A
// shard runs its tasks in order. So if task 19 of 16 shards is missing, tasks 35, 51 and so on must
// be missing too. That stays true however the files have been merged since.
std::optional<std::vector<TaskId>> unfinished_shards(const Ledger& ledger,
                                                     const std::vector<TaskId>& missing,
                                                     TaskId shards, std::int64_t& looks) {
  const TaskId tasks = ledger.plan().task_count();
  const auto next_is_missing_too = [&](TaskId task) {
    ++looks;
    return task + shards >= tasks || !ledger.has(task + shards);
  };
  if (!std::ranges::all_of(missing, next_is_missing_too)) return std::nullopt;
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
  if (paths.empty()) throw std::invalid_argument("give at least one checkpoint file");
  std::optional<Merged> merged;
  std::deque<Reader> waiting;  // until some file has an intact header, which names the plan
  for (const std::filesystem::path& path : paths) {
    waiting.emplace_back(path, stop);
    if (!merged && waiting.back().has_header()) merged.emplace(empty_merge(waiting.back()));
    if (!merged) continue;
    for (Reader& reader : waiting) {
      if (notice && reader.is_unstarted()) {
        notice({Notice::Kind::checkpoint, reader.name() + " holds no records"});
      }
      merged->histories.push_back(reader.read_into(merged->ledger, notice));
    }
    waiting.clear();
  }
  if (!merged) return empty_merge(waiting.front());  // this throws, and says why there is no header
  return std::move(*merged);
}

void save(const Ledger& ledger, const std::filesystem::path& path, const NoticeSink& notice,
          const std::stop_token& stop) {
  AppendFile file(path);  // its lock keeps a count away until the end
  if (!file.exists()) return write_all(ledger, file, stop);
  Ledger all = ledger;
  Reader(path, stop, file.descriptor()).read_into(all, notice);
  replace_with(all, path, stop);
}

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
