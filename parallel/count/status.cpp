#include "parallel/count/status.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "parallel/checkpoint/merge.hpp"
#include "parallel/count/provenance.hpp"
#include "parallel/count/shard.hpp"
#include "parallel/count/totals.hpp"
#include "parallel/run/progress.hpp"

namespace nqueens {
namespace {

using RunsById = std::map<checkpoint::RunId, RunSummary>;

// Each record holds the wall time since the one before it, so a run ended that much after its date.
// Under MPI the runs of all the machines begin together, so their wall times are added up.
void date_the_ends(RunsById& runs, const std::map<checkpoint::RunId, double>& wall_seconds) {
  const auto start_of = [](const RunSummary& run) {
    return std::pair(run.provenance.date, run.provenance.shard);
  };
  std::map<std::pair<std::string, std::string>, double> by_start;
  for (const auto& [id, run] : runs) by_start[start_of(run)] += wall_seconds.at(id);
  for (auto& [id, run] : runs) {
    const std::optional<std::time_t> began = parse_utc_date(run.provenance.date);
    constexpr double a_century = 3e9;  // a file may claim any time at all
    if (began)
      run.ended = *began + static_cast<std::time_t>(std::min(by_start[start_of(run)], a_century));
  }
}

// Sums up the records by run, and fills in the status's figures for the whole count.
RunsById add_up_runs(const checkpoint::Ledger& ledger, CheckpointStatus& status,
                     const std::stop_token& stop) {
  const Plan& plan = ledger.plan();
  RunsById runs;
  std::map<checkpoint::RunId, double> wall_seconds;
  double cost_done = 0;   // each task once
  double cost_spent = 0;  // as often as it was run
  std::optional<TaskId> previous;
  ledger.for_each_record([&](const checkpoint::Record& record) {
    throw_if_stopped(stop);
    const double seconds = static_cast<double>(record.busy_us) * 1e-6;
    const double cost = plan.cost(record.task);
    RunSummary& run = runs[record.run];
    ++run.tasks;
    run.cpu_seconds += seconds;
    run.fraction += cost > 0 ? cost / plan.total_cost() : 0;
    wall_seconds[record.run] += static_cast<double>(record.wall_us) * 1e-6;
    status.cpu_seconds += seconds;
    cost_spent += cost;
    if (std::exchange(previous, record.task) != record.task) cost_done += cost;
  });
  for (auto& [id, run] : runs) {
    run.id = checkpoint::run_name(id);
    run.provenance = ledger.provenance(id);
  }
  date_the_ends(runs, wall_seconds);
  if (ledger.is_complete()) {
    status.fraction = 1;
    status.cpu_seconds_left = 0;
  } else if (cost_spent > 0) {
    const double cost_left = std::max(plan.total_cost() - cost_done, 0.0);
    status.fraction = cost_done / (cost_done + cost_left);
    status.cpu_seconds_left = status.cpu_seconds * cost_left / cost_spent;
  }
  return runs;
}

// The earlier of the records' own time and the file's. Neither will do alone: a copy of a file is
// younger than its records, and records of format 1 have no date.
std::optional<std::time_t> last_record_time(const checkpoint::History& history,
                                            const RunsById& runs) {
  if (history.runs.empty()) return std::nullopt;
  std::optional<std::time_t> time;
  for (const checkpoint::RunId id : history.runs) time = std::max(time, runs.at(id).ended);
  struct stat file {};
  if (::stat(history.path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return time;
  return std::min(time.value_or(file.st_mtime), file.st_mtime);
}

// The pace of the file's last run. If a record took far longer to come than any task runs, the
// count was paused, as by Ctrl-Z, and that record is left out. But if over a tenth of the records
// are that late, the machine is simply busy, and they all count.
std::optional<double> recent_seconds_per_cost(const checkpoint::History& history,
                                              const checkpoint::Ledger& ledger) {
  std::deque<checkpoint::Record> records = history.newest;
  std::erase_if(records, [&](const checkpoint::Record& record) {
    return !checkpoint::started_together(ledger.provenance(record.run),
                                         ledger.provenance(history.runs.back()));
  });
  std::uint64_t pause_us = 3'000'000;
  for (const checkpoint::Record& record : records)
    pause_us = std::max(pause_us, 10 * record.busy_us);
  const auto follows_a_pause = [&](const checkpoint::Record& record) {
    return record.wall_us > pause_us;
  };
  const bool pauses_are_rare =
      10 * std::ranges::count_if(records, follows_a_pause) <= std::ssize(records);
  double seconds = 0;
  double cost = 0;
  for (const checkpoint::Record& record : records) {
    if (pauses_are_rare && follows_a_pause(record)) continue;
    seconds += static_cast<double>(record.wall_us) * 1e-6;
    cost += ledger.plan().cost(record.task);
  }
  return cost > 0 ? std::optional(seconds / cost) : std::nullopt;
}

struct ShardWork {
  Workload all;
  Workload done;
};

ShardWork work_of(const std::optional<Shard>& shard, const checkpoint::Ledger& ledger,
                  const std::stop_token& stop) {
  ShardWork work;
  for (const TaskId task : tasks_in(shard, ledger.plan())) {
    throw_if_stopped(stop);
    const double cost = ledger.plan().cost(task);
    work.all.add(cost);
    if (ledger.has(task)) work.done.add(cost);
  }
  return work;
}

// How many of the shard's tasks this one file has. It may have some twice, and others besides.
std::uint64_t tasks_in_file(const checkpoint::History& history, const std::optional<Shard>& shard) {
  const Shard own = shard.value_or(Shard());
  std::vector<TaskId> tasks = history.tasks;
  std::erase_if(tasks, [&](TaskId task) {
    return task % own.count < own.index || task % own.count - own.index >= own.parts;
  });
  std::ranges::sort(tasks);
  return std::unique(tasks.begin(), tasks.end()) - tasks.begin();
}

std::vector<FileStatus> status_of_files(std::span<const checkpoint::History> histories,
                                        const checkpoint::Ledger& ledger, const RunsById& runs,
                                        const std::stop_token& stop) {
  std::vector<FileStatus> files;
  std::map<std::string, ShardWork> by_shard;  // a thousand files may all be for the whole count
  for (const checkpoint::History& history : histories) {
    const Provenance owner = history.owner(ledger);
    const std::optional<Shard> shard = shard_named(owner.shard);
    const auto [entry, is_new] = by_shard.try_emplace(owner.shard);
    if (is_new) entry->second = work_of(shard, ledger, stop);
    const auto& [all, done] = entry->second;
    FileStatus file{.path = history.path,
                    .shard = shard,
                    .label = owner.label,
                    .running = checkpoint_is_in_use(history.path),
                    .last_record = last_record_time(history, runs),
                    .tasks = all.tasks,
                    .tasks_done = done.tasks,
                    .tasks_here = tasks_in_file(history, shard)};
    if (done.tasks == all.tasks) {
      file.fraction = 1;
      file.seconds_left = 0;
    } else if (all.cost > 0) {
      file.fraction = done.cost / all.cost;
      const auto pace = recent_seconds_per_cost(history, ledger);
      if (pace) file.seconds_left = *pace * std::max(all.cost - done.cost, 0.0);
    }
    files.push_back(std::move(file));
  }
  return files;
}

std::optional<Count> checked_total(const checkpoint::Ledger& ledger, const NoticeSink& notice) {
  if (!ledger.is_complete()) return std::nullopt;
  try {
    check_sum(ledger.plan().problem(), ledger.plan().symmetry(), ledger.sum(), notice);
    return ledger.sum();
  } catch (const VerificationError& refusal) {
    if (notice) notice({Notice::Kind::check, refusal.what()});
    return std::nullopt;
  }
}

}  // namespace

CheckpointStatus status_of(const checkpoint::Ledger& ledger, const std::stop_token& stop,
                           std::span<const checkpoint::History> files, const NoticeSink& notice) {
  const Plan& plan = ledger.plan();
  CheckpointStatus status{.n = plan.problem().n,
                          .puzzle = !plan.problem().is_plain(),
                          .symmetry = plan.symmetry(),
                          .engine = plan.engine(),
                          .plan = plan.version(),
                          .total = checked_total(ledger, notice),
                          .tasks = plan.task_count(),
                          .tasks_done = ledger.size(),
                          .tasks_confirmed = ledger.confirmed(),
                          .seconds = ledger.seconds(),
                          .missing = checkpoint::describe_missing(ledger)};
  const RunsById runs = add_up_runs(ledger, status, stop);
  status.files = status_of_files(files, ledger, runs, stop);
  for (const auto& entry : runs) status.runs.push_back(entry.second);
  std::stable_sort(status.runs.begin(), status.runs.end(),
                   [](const RunSummary& left, const RunSummary& right) {
                     return left.provenance.date < right.provenance.date;
                   });
  return status;
}

}  // namespace nqueens
