// The count command, which nqueens and nqueens-mpi share.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/count_report.hpp"
#include "parallel/counting.hpp"

namespace nqueens::cli {

struct CountArguments {
  BoardOptions board;
  bool unique = false;
  Engine engine = Engine::automatic;
  bool verify = false;
  bool json = false;
  std::string checkpoint;
  std::optional<Shard> shard;
  bool estimate = false;
  WorkOptions work;
};

Heading count_heading(std::string_view examples);
void declare_count(CLI::App& app, CountArguments& arguments);

// `adapt` may change the settings once they have been read.
int run_count_command(const CountArguments& arguments,
                      const std::function<void(CountSettings&)>& adapt = {});

}  // namespace nqueens::cli
