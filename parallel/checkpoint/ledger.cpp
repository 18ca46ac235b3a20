#include "parallel/checkpoint/ledger.hpp"

#include <algorithm>
#include <utility>

#include "parallel/checkpoint/append_file.hpp"

namespace nqueens::checkpoint {

std::uint32_t Ledger::add_file(std::filesystem::path path) {
  files_.push_back(std::move(path));
  return static_cast<std::uint32_t>(files_.size() - 1);
}

bool Ledger::add(const Record& record, Origin origin) {
  if (has(record.task)) return add_repeat(record, origin);
  if (sum_ + record.value < sum_) {
    throw VerificationError("the sum passes 2^128 in " + place(origin) + ", so a record is wrong");
  }
  positions_[record.task] = static_cast<std::uint32_t>(entries_.size());
  entries_.push_back({record, origin});
  sum_ += record.value;
  seconds_ += static_cast<double>(record.wall_us) * 1e-6;
  return true;
}

bool Ledger::add_repeat(const Record& record, Origin origin) {
  const Entry& first = entry(record.task);
  if (first.record.value != record.value) {
    throw VerificationError("records disagree: task " + std::to_string(record.task) + " is " +
                            to_string(first.record.value) + " in " + place(first.origin) +
                            ", but " + to_string(record.value) + " in " + place(origin));
  }
  if (record == first.record || !repeats_.insert(record).second) return false;
  // Records of format version 1 name no run. But a run records a task once, and a copy keeps its
  // times, so two of them that differ at all are from separate runs.
  if (record.run != first.record.run || record.run == no_run) confirmed_[record.task] = true;
  return true;
}

std::uint64_t Ledger::confirmed() const {
  return std::count(confirmed_.begin(), confirmed_.end(), true);
}

void Ledger::for_each_record(const std::function<void(const Record&)>& visit) const {
  auto repeat = repeats_.begin();
  for (TaskId task = 0; task < positions_.size(); ++task) {
    if (!has(task)) continue;
    while (repeat != repeats_.end() && *repeat < record(task)) visit(*repeat++);
    visit(record(task));
  }
  while (repeat != repeats_.end()) visit(*repeat++);
}

const Provenance& Ledger::provenance(RunId run) const {
  const auto found = runs_.find(run);
  return found == runs_.end() ? unknown_run_ : found->second;
}

std::string Ledger::name(TaskId task) const {
  const Origin first = origin(task);
  return "task " + std::to_string(task) + (first.line == 0 ? "" : " (" + place(first) + ")");
}

std::string Ledger::place(Origin origin) const {
  if (origin.line == 0) return "this run";
  return quoted_name(file(origin)) + " line " + std::to_string(origin.line);
}

}  // namespace nqueens::checkpoint
