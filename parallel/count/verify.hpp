// Checks on a count's records, by running their tasks again on another code path.
#pragma once

#include <cstdint>
#include <vector>

#include "nqueens/long_counts.hpp"
#include "parallel/checkpoint/ledger.hpp"
#include "parallel/count/counting.hpp"

namespace nqueens {

// Recomputes random tasks for about `seconds`, and at least one, and tells the call how many. Its
// progress goes as far as `until`. Throws VerificationError on a mismatch, and Cancelled on a stop
// request.
void verify_sample(const checkpoint::Ledger& ledger, double seconds, Call& call, double until = 1);

// The ledger's tasks, in an order that depends only on which they are and on the seed.
std::vector<TaskId> shuffled_tasks(const checkpoint::Ledger& ledger, std::uint64_t seed);

// As audit_checkpoints.
AuditReport audit(const checkpoint::Ledger& ledger, const AuditJob& job, Call& call);

}  // namespace nqueens
