// The arguments of `count`, which nqueens and nqueens-mpi share, and the boards that they name.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "cli/options/board_options.hpp"
#include "cli/options/work.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens::cli {

struct CountArguments {
  BoardOptions board;
  bool unique = false;
  std::optional<Turn> symmetry;
  Engine engine = Engine::automatic;
  bool verify = false;
  bool json = false;
  std::string checkpoint;
  bool no_checkpoint = false;
  std::optional<Shard> shard;
  std::string label;
  std::optional<std::uint32_t> white_rows;
  bool estimate = false;
  WorkArguments work;

  // Only `resume` sets these.
  bool leaves_shard = false;  // --shard all
  std::filesystem::path job_folder;
  std::optional<Board> saved_puzzle;
};

Heading count_heading(std::string_view examples);
void declare_count(CLI::App& app, CountArguments& arguments);

// From "3/16" or "4..7/16". Throws std::invalid_argument, saying what is accepted.
Shard parse_shard(const std::string& text);

// The one board that the arguments name, when N is no range.
Board read_board_to_count(const CountArguments& arguments);

// That board, or each of a range. It first refuses options that do not go together.
std::vector<Board> boards_to_count(const CountArguments& arguments);

}  // namespace nqueens::cli
