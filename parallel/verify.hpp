// Checks on a count: against published values, and by running tasks again on other code.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "parallel/checkpoint/ledger.hpp"
#include "parallel/counting.hpp"

namespace nqueens {

// These three tell `notice` what they checked, and throw VerificationError on a mismatch.
void compare_total_with_published(const Problem& problem, Count total, const NoticeSink& notice);
void compare_classes_with_published(int n, Count classes, const NoticeSink& notice);

// Recomputes random tasks on the opposite of settings.simd for about `seconds`, and at least one.
// Throws Cancelled on a stop request.
void verify_sample(const checkpoint::Ledger& ledger, double seconds, const CountSettings& settings);

// The ledger's tasks, in an order that depends only on which they are and on the seed.
std::vector<TaskId> shuffled_tasks(const checkpoint::Ledger& ledger, std::uint64_t seed);

std::uint64_t random_seed();

struct Audit {
  std::uint64_t checked = 0;
  std::vector<std::string> mismatches;  // a line for each, naming the record and both values
  bool stopped = false;
};

// Recomputes the given tasks on settings.simd itself.
Audit audit(const checkpoint::Ledger& ledger, const std::vector<TaskId>& tasks,
            const CountSettings& settings);

}  // namespace nqueens
