// The two forms of `count` that take samples, and so have no work to save. Each returns an exit
// status.
#pragma once

#include "cli/counting/count_arguments.hpp"

namespace nqueens::cli {

// --estimate: the time and memory that the count would take.
int run_estimate(const CountArguments& arguments);

// --approximate: the number of solutions, roughly.
int run_approximate(CountArguments arguments);

}  // namespace nqueens::cli
