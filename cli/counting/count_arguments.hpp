// The arguments of `count`, and the boards that they name.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/options/board_options.hpp"
#include "cli/terminal/work.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens::cli {

struct CountArguments {
  BoardOptions board;
  std::optional<std::uint32_t> white_rows;
  CountJob job;
  WorkArguments work;
  bool json = false;
  bool no_checkpoint = false;
  std::filesystem::path job_folder;  // the one that `resume` was given, if any

  // These ask for something other than the total.
  bool estimate = false;
  bool by_column = false;
  bool by_square = false;
  std::optional<std::string> heat_map;     // the file that --svg names
  std::optional<std::string> approximate;  // the duration as typed, or empty for the default
  std::optional<std::uint64_t> seed;

  [[nodiscard]] const std::filesystem::path& checkpoint() const { return work.options.checkpoint; }
};

// nqueens-mpi has only the options of the first. The second adds the further answers.
void declare_total(CLI::App& app, CountArguments& arguments);
void declare_count(CLI::App& app, CountArguments& arguments);

// The one board, or each of a range. It first refuses options that do not go together.
std::vector<Board> boards_to_count(const CountArguments& arguments);

}  // namespace nqueens::cli
