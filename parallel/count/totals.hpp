// From the sum of a count's tasks to its answer. Every answer passes the checks here, against what
// is known about it beforehand, and no answer is ever taken from them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/problem.hpp"
#include "nqueens/long_counts.hpp"
#include "parallel/run/call.hpp"

namespace nqueens {

// Given the sum of every task in the outcome, fills in its total and checks. For `unique` it counts
// the symmetric solutions too. If it throws, Cancelled included, the outcome has no total.
void conclude(const Problem& problem, const CountJob& job, Call& call, CountOutcome& outcome);

// These return the checks that the number has passed, each as a sentence. They throw
// VerificationError, with the number and the reason, if it is impossible or contradicts a confirmed
// one. If it differs from a published total that nobody has confirmed, either could be wrong, so
// `notice` is told and nothing is thrown.
std::vector<std::string> check_total(const Problem& problem, Count total,
                                     const NoticeSink& notice = {});
std::vector<std::string> check_symmetric(int n, Turn turn, Count solutions);
std::optional<std::string> check_classes(int n, Count classes);

// Checks the sum of all of a count's tasks, with check_symmetric or else check_total.
std::vector<std::string> check_sum(const Problem& problem, std::optional<Turn> symmetry, Count sum,
                                   const NoticeSink& notice);

// The checks that check_total adds for a plain board without a confirmed total. They hold for every
// n from 8, and take a fraction of a second.
std::vector<std::string> check_unconfirmed_total(int n, Count total);

}  // namespace nqueens
