// What the order of one file's records tells: whose file it is, and what was done lately.
#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <vector>

#include "parallel/checkpoint/ledger.hpp"

namespace nqueens::checkpoint {

// Whether two runs come from one start of a count. Under MPI a start makes a run for each machine.
inline bool started_together(const Provenance& left, const Provenance& right) {
  return left.date == right.date && left.shard == right.shard;
}

struct History {
  std::filesystem::path path = {};
  std::vector<RunId> runs = {};    // of each record, in the file's order
  std::vector<TaskId> tasks = {};  // likewise
  std::deque<Record> newest = {};  // the last records, enough to tell the count's present pace
  bool is_sorted = true;           // by task, as a merge writes them
  std::optional<Provenance> announced = {};  // the run whose announcement ends the file

  void add(const Record& record);

  // The run that last added records. It is empty for a file that was merged from several shards,
  // and for one of format 1. The ledger must hold the file's records.
  [[nodiscard]] Provenance last_writer(const Ledger& ledger) const;

  // The run whose shard and label a resumed count takes over.
  [[nodiscard]] Provenance owner(const Ledger& ledger) const {
    return announced ? *announced : last_writer(ledger);
  }
};

}  // namespace nqueens::checkpoint
