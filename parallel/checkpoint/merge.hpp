// The records of several checkpoints of one count, taken together, and the tasks that they lack.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "nqueens/options.hpp"
#include "parallel/checkpoint/history.hpp"
#include "parallel/checkpoint/ledger.hpp"

namespace nqueens::checkpoint {

struct Merged {
  std::unique_ptr<Plan> plan;
  Ledger ledger;
  std::vector<History> histories;  // one for each file
};

// Takes no locks, so it can follow counts that are still running. Throws std::invalid_argument for
// a file that is not a checkpoint of the same plan as the others, VerificationError for records
// that disagree, and Cancelled.
Merged merge(std::span<const std::filesystem::path> paths, const NoticeSink& notice,
             const std::stop_token& stop);

// Writes the ledger's records, with those of a checkpoint of the same plan if one is there. Any
// other file is refused unless it is empty. The bytes depend on the set of records alone.
void save(const Ledger& ledger, const std::filesystem::path& path, const NoticeSink& notice,
          const std::stop_token& stop);

// "20 of 320 tasks are missing: 3, 19, 35, ... (all in shard 3/16)", or "" if none is.
std::string describe_missing(const Ledger& ledger);

}  // namespace nqueens::checkpoint
