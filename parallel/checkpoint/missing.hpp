// Saying which tasks a count lacks, in terms of the shards that a user can start again.
#pragma once

#include <string>

#include "parallel/checkpoint/ledger.hpp"

namespace nqueens::checkpoint {

// "20 of 320 tasks are missing: 3, 19, 35, ... (all in shard 3/16)", or "" if none is.
std::string describe_missing(const Ledger& ledger);

}  // namespace nqueens::checkpoint
