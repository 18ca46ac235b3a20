// What is known about a total before it is computed. Every answer passes these checks, and none is
// ever taken from them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/problem.hpp"
#include "nqueens/count.hpp"
#include "nqueens/options.hpp"

namespace nqueens {

// Both throw VerificationError, with the computed number and the reason, if it is impossible or
// contradicts a published one. `notice` hears what the number was compared with.
// They return the checks that the number has passed, each as a sentence.
std::vector<std::string> check_total(const Problem& problem, Count total,
                                     const NoticeSink& notice = {});
std::vector<std::string> check_classes(int n, Count classes, const NoticeSink& notice = {});

// The checks that check_total adds for a plain board without a confirmed total. They hold for every
// n from 8, and take a fraction of a second.
std::vector<std::string> check_unconfirmed_total(int n, Count total);

// What to tell the user if a total differs from a published one that nobody has confirmed. Either
// could be wrong, so that is no error.
std::optional<std::string> disagreement_with_published(const Problem& problem, Count total);

}  // namespace nqueens
