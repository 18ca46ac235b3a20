// What the order of one file's records tells: whose file it is, and what was done lately.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "parallel/checkpoint/ledger.hpp"

namespace nqueens::checkpoint {

class History {
 public:
  explicit History(std::filesystem::path path) : path_(std::move(path)) {}

  // Call these in the order of the file's lines.
  void add(const Record& record);
  void announce(Provenance run) { announced_ = std::move(run); }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::vector<RunId> runs() const;

  // The run that last worked on this file, whose shard and label a resumed count takes over. It is
  // empty for a file that was merged from several shards, and for one of format 1. The ledger
  // must hold the file's records.
  [[nodiscard]] Provenance owner(const Ledger& ledger) const;

  // The same from the records alone, as it will be once the file's announcement is cut off.
  [[nodiscard]] Provenance owner_of_records(const Ledger& ledger) const;

  // The newest records of the last run, oldest first. They are enough to tell its pace.
  [[nodiscard]] std::vector<Record> recent(const Ledger& ledger) const;

 private:
  // Where a run's records lie among those of the file.
  struct Span {
    std::uint64_t first;
    std::uint64_t last;
  };

  std::filesystem::path path_;
  std::map<RunId, Span> spans_;
  std::deque<Record> newest_;
  std::uint64_t records_ = 0;
  bool is_sorted_ = true;  // by task, as a merge writes them
  std::optional<Provenance> announced_;
};

}  // namespace nqueens::checkpoint
