// How far a count has come, from its files alone.
#pragma once

#include <span>
#include <stop_token>

#include "nqueens/long_counts.hpp"
#include "parallel/checkpoint/history.hpp"

namespace nqueens {

// If every task is present but the total is refused, `notice` hears why. Throws Cancelled on a stop
// request.
CheckpointStatus status_of(const checkpoint::Ledger& ledger, const std::stop_token& stop,
                           std::span<const checkpoint::History> files = {},
                           const NoticeSink& notice = {});

}  // namespace nqueens
