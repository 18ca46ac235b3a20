// The --format and --one-based of list and solve.
#pragma once

#include <optional>
#include <string>

#include "cli/command.hpp"
#include "nqueens/formats.hpp"

namespace nqueens::cli {

struct FormatOptions {
  std::optional<std::string> name;
  bool one_based = false;
};

void add_format(CLI::App& app, FormatOptions& options);

// Nothing stands for svg. Refuses a format that cannot show a board of size n.
std::optional<TextFormat> read_format(const FormatOptions& options, int n);

// claim_output (terminal/output_files.hpp) for the -o that takes boards in this format.
void claim_boards_output(const std::optional<std::string>& path, std::optional<TextFormat> format);

}  // namespace nqueens::cli
