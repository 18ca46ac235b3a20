// The records of one count, in memory: each finished task's value, and where it came from.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "parallel/checkpoint/lines.hpp"

namespace nqueens::checkpoint {

struct Origin {
  std::uint32_t file = 0;  // from Ledger::add_file
  std::uint64_t line = 0;  // from 1; 0 for a task of this run
};

class Ledger {
 public:
  // The plan must outlive the ledger.
  explicit Ledger(const Plan& plan)
      : plan_(&plan), positions_(plan.task_count(), absent), confirmed_(plan.task_count()) {}

  std::uint32_t add_file(std::filesystem::path path);

  // A task counts once, however many records it has. Throws VerificationError if they disagree.
  // Returns false for an exact copy of a record that is already here.
  bool add(const Record& record, Origin origin = {});
  void add_run(RunId run, const Provenance& provenance) { runs_.try_emplace(run, provenance); }

  [[nodiscard]] const Plan& plan() const { return *plan_; }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] bool is_complete() const { return size() == plan_->task_count(); }
  [[nodiscard]] Count sum() const { return sum_; }
  [[nodiscard]] double seconds() const { return seconds_; }  // of each task's first record

  [[nodiscard]] bool has(TaskId task) const { return positions_[task] != absent; }

  // Whether two separate runs have recorded the task, and how many tasks that holds for.
  [[nodiscard]] bool is_confirmed(TaskId task) const { return confirmed_[task]; }
  [[nodiscard]] std::uint64_t confirmed() const;

  // Of the task's first record.
  [[nodiscard]] const Record& record(TaskId task) const { return entry(task).record; }
  [[nodiscard]] Origin origin(TaskId task) const { return entry(task).origin; }

  [[nodiscard]] const std::filesystem::path& file(Origin origin) const {
    return files_[origin.file];
  }

  // Every record but exact copies, in an order that does not depend on how they were added.
  void for_each_record(const std::function<void(const Record&)>& visit) const;

  // Empty if no line that carries it has been read.
  [[nodiscard]] const Provenance& provenance(RunId run) const;

  // "task 17", or "task 17 ('a.ckpt' line 4)".
  [[nodiscard]] std::string name(TaskId task) const;

 private:
  struct Entry {
    Record record;
    Origin origin;
  };

  static constexpr std::uint32_t absent = ~std::uint32_t{0};

  bool add_repeat(const Record& record, Origin origin);
  [[nodiscard]] const Entry& entry(TaskId task) const { return entries_[positions_[task]]; }
  [[nodiscard]] std::string place(Origin origin) const;

  const Plan* plan_;
  std::vector<std::uint32_t> positions_;  // for each task, its place in entries_ or `absent`
  std::vector<bool> confirmed_;
  std::deque<Entry> entries_;  // each task's first record
  std::set<Record> repeats_;   // the others
  std::map<RunId, Provenance> runs_;
  Provenance unknown_run_;
  std::vector<std::filesystem::path> files_;
  Count sum_;
  double seconds_ = 0;
};

}  // namespace nqueens::checkpoint
