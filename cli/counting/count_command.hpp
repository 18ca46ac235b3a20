// What `count` and `resume` do once their arguments are read. Each function returns an exit status.
#pragma once

#include <functional>

#include "cli/counting/count_arguments.hpp"

namespace nqueens::cli {

int run_count_command(const CountArguments& arguments);

// The same, with a stand-in for nqueens::run_count that counts on more than this machine.
using Counter = std::function<CountOutcome(const Board&, const CountJob&, const Options&)>;
int run_count_command_with(const Counter& counter, const CountArguments& arguments);

// Goes on with the count in `arguments.checkpoint()`, which says what the board is.
int resume_count_command(const CountArguments& arguments);

// These two are in estimates.cpp. They only take samples, so they have no work to save.
// --estimate gives the time and memory that the count would take, and --approximate its rough
// result.
int run_estimate(const CountArguments& arguments);
int run_approximate(CountArguments arguments);

}  // namespace nqueens::cli
