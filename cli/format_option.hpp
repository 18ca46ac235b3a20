// The --format of list and solve.
#pragma once

#include <optional>

#include "cli/command.hpp"
#include "formats/text.hpp"

namespace nqueens::cli {

inline constexpr Option format_option{"--format", "F",
                                      "board (default), json, jsonl, columns, algebraic or svg"};

// Nothing stands for svg. Refuses a format that cannot show a board of size n.
std::optional<TextFormat> read_format(const Arguments& arguments, int n);

}  // namespace nqueens::cli
