#include "parallel/checkpoint/ledger.hpp"

#include <utility>

namespace nqueens::checkpoint {

std::uint32_t Ledger::add_file(std::string name) {
  files_.push_back(std::move(name));
  return static_cast<std::uint32_t>(files_.size() - 1);
}

void Ledger::add(const Record& record, Origin origin) {
  if (has(record.task)) {
    const Entry& first = entry(record.task);
    if (first.record.value == record.value) return;
    throw VerificationError("records disagree: task " + std::to_string(record.task) + " is " +
                            to_string(first.record.value) + " in " + place(first.origin) +
                            ", but " + to_string(record.value) + " in " + place(origin));
  }
  if (sum_ + record.value < sum_) {
    throw VerificationError("the sum passes 2^128 in " + place(origin) + ", so a record is wrong");
  }
  positions_[record.task] = static_cast<std::uint32_t>(entries_.size());
  entries_.push_back({record, origin});
  sum_ += record.value;
  seconds_ += static_cast<double>(record.wall_us) * 1e-6;
}

std::string Ledger::name(TaskId task) const {
  const Origin origin = entry(task).origin;
  return "task " + std::to_string(task) + (origin.line == 0 ? "" : " (" + place(origin) + ")");
}

std::string Ledger::place(Origin origin) const {
  if (origin.line == 0) return "this run";
  return files_[origin.file] + " line " + std::to_string(origin.line);
}

}  // namespace nqueens::checkpoint
