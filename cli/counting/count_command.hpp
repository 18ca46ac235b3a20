// Counting totals, for `count` and `resume`.
#pragma once

#include <functional>

#include "cli/counting/count_arguments.hpp"

namespace nqueens::cli {

// Stands in for nqueens::run_count, to count on more than this machine.
using Counter = std::function<CountOutcome(const Board&, const CountJob&, const Options&)>;

int run_count_command(const CountArguments& arguments, const Counter& counter = {});

// Goes on with the count in `arguments.checkpoint`, which says what the board is.
int resume_count_command(const CountArguments& arguments);

}  // namespace nqueens::cli
