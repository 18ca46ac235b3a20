// How far a count has come, from its records alone.
#pragma once

#include <stop_token>

#include "nqueens/long_counts.hpp"
#include "parallel/checkpoint/ledger.hpp"

namespace nqueens {

// Throws Cancelled on a stop request.
CheckpointStatus status_of(const checkpoint::Ledger& ledger, const std::stop_token& stop);

}  // namespace nqueens
