// The --format of list and solve.
#pragma once

#include <optional>
#include <string>

#include "cli/command.hpp"
#include "formats/text.hpp"

namespace nqueens::cli {

CLI::Option* add_format(CLI::App& app, std::string& name);

// Nothing stands for svg. Refuses a format that cannot show a board of size n.
std::optional<TextFormat> read_format(const std::string& name, int n);

}  // namespace nqueens::cli
