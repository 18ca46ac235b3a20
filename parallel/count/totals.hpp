// What is known about a total before it is computed. Every answer passes these checks, and none is
// ever taken from them.
#pragma once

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

}  // namespace nqueens
