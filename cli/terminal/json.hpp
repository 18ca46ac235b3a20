// JSON on standard output.
#pragma once

#include "bench/report/text/json.hpp"
#include "cli/terminal/output.hpp"

namespace nqueens::cli {

inline void print_json(const Json& value) { print(json_line(value)); }

}  // namespace nqueens::cli
