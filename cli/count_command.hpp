// The count command, which nqueens and nqueens-mpi share.
#pragma once

#include <functional>
#include <string_view>

#include "cli/command.hpp"
#include "parallel/counting.hpp"

namespace nqueens::cli {

Command count_command(std::string_view examples, int (*run)(const Arguments&));

// `adapt` may change the settings once they have been read.
int run_count_command(const Arguments& arguments,
                      const std::function<void(CountSettings&)>& adapt = {});

}  // namespace nqueens::cli
