// JSON as every report uses it: fields keep their order.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace nqueens {

using Json = nlohmann::ordered_json;

// One line of ASCII, whatever bytes the strings hold.
inline std::string json_line(const Json& json) {
  return json.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace nqueens
