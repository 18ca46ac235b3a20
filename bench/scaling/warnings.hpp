// Reasons not to trust a result, each with its remedy.
#pragma once

#include <string>
#include <vector>

#include "bench/scaling/context.hpp"
#include "bench/scaling/statistics.hpp"

namespace nqueens::scaling {

// Those known before anything runs.
std::vector<std::string> setup_warnings(const Context& context, const Workload& workload,
                                        int most_threads);

std::vector<std::string> result_warnings(const Context& context, const Workload& workload,
                                         const std::vector<Row>& rows);

}  // namespace nqueens::scaling
