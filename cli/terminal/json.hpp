// JSON on standard output.
#pragma once

#include <nlohmann/json.hpp>

#include "cli/terminal/output.hpp"

namespace nqueens::cli {

using Json = nlohmann::ordered_json;

// One line. Bytes that are not UTF-8, as a file's name may hold, are printed as U+FFFD.
inline void print_json(const Json& value) {
  print(value.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace nqueens::cli
