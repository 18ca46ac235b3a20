// The records of several checkpoints of one count, taken together.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <stop_token>
#include <string>

#include "core/notice.hpp"
#include "parallel/checkpoint/ledger.hpp"

namespace nqueens::checkpoint {

struct Merged {
  std::unique_ptr<Plan> plan;
  Ledger ledger;
};

// Takes no locks, so it can follow counts that are still running. Throws std::invalid_argument for
// a file that is not a checkpoint of the same plan as the others, VerificationError for records
// that disagree, and Cancelled.
Merged merge(std::span<const std::filesystem::path> paths, const NoticeSink& notice,
             const std::stop_token& stop);

// Adds the ledger's records to a new checkpoint, or to one of the same plan. Nothing is
// overwritten.
void save(const Ledger& ledger, const std::filesystem::path& path, const std::stop_token& stop);

// "20 of 320 tasks are missing: 3, 19, 35, ... (all in shard 3/16)".
std::string describe_missing(const Ledger& ledger);

}  // namespace nqueens::checkpoint
