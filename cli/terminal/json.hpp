// JSON on standard output.
#pragma once

#include "cli/terminal/output.hpp"
#include "text/json.hpp"

namespace nqueens::cli {

inline void print_json(const Json& value) { print(json_line(value)); }

}  // namespace nqueens::cli
