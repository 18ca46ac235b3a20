// The count command, which nqueens and nqueens-mpi share.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "cli/command.hpp"
#include "cli/options/board_options.hpp"
#include "cli/options/work.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens::cli {

struct CountArguments {
  BoardOptions board;
  bool unique = false;
  Engine engine = Engine::automatic;
  bool verify = false;
  bool json = false;
  std::string checkpoint;
  std::optional<Shard> shard;
  std::string label;
  std::optional<std::uint32_t> white_rows;
  bool estimate = false;
  WorkArguments work;
};

Heading count_heading(std::string_view examples);
void declare_count(CLI::App& app, CountArguments& arguments);

// The one board that the arguments name, when N is no range.
Board read_board_to_count(const CountArguments& arguments);

// Stands in for nqueens::run_count, to count on more than this machine.
using Counter = std::function<CountOutcome(const Board&, const CountJob&, const Options&)>;

int run_count_command(const CountArguments& arguments, const Counter& counter = {});

}  // namespace nqueens::cli
