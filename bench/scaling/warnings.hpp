// Reasons not to trust a result, each with its remedy.
#pragma once

#include <string>
#include <vector>

#include "bench/scaling/context.hpp"
#include "bench/scaling/scores.hpp"

namespace nqueens::scaling {

// The warnings that are known before anything runs.
std::vector<std::string> setup_warnings(const Context& context, const Workload& workload,
                                        int most_threads);

std::vector<std::string> result_warnings(const Context& context, const Workload& workload,
                                         const std::vector<Row>& rows, bool pinned);

// `seconds` is the length of a sample.
std::vector<std::string> score_warnings(const Context& context, const Scores& scores,
                                        double seconds);

}  // namespace nqueens::scaling
