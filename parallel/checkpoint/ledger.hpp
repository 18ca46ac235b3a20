// The finished tasks of one plan, each once, and where they came from.
#pragma once

#include <deque>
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
  explicit Ledger(const Plan& plan) : plan_(plan), positions_(plan.task_count(), absent) {}

  std::uint32_t add_file(std::string name);

  // A repeated task changes nothing. Throws VerificationError if its value differs.
  void add(const Record& record, Origin origin = {});

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] bool is_complete() const { return size() == plan_.task_count(); }
  [[nodiscard]] Count sum() const { return sum_; }
  [[nodiscard]] double seconds() const { return seconds_; }

  [[nodiscard]] bool has(TaskId task) const { return positions_[task] != absent; }
  [[nodiscard]] const Record& record(TaskId task) const { return entry(task).record; }

  // "task 17", or "task 17 ('a.ckpt' line 4)".
  [[nodiscard]] std::string name(TaskId task) const;

 private:
  struct Entry {
    Record record;
    Origin origin;
  };

  static constexpr std::uint32_t absent = ~std::uint32_t{0};

  [[nodiscard]] const Entry& entry(TaskId task) const { return entries_[positions_[task]]; }
  [[nodiscard]] std::string place(Origin origin) const;

  const Plan& plan_;
  std::vector<std::uint32_t> positions_;  // in entries_, by task: a shard holds few of the tasks
  std::deque<Entry> entries_;
  std::vector<std::string> files_;
  Count sum_;
  double seconds_ = 0;
};

}  // namespace nqueens::checkpoint
