// JSON as every report uses it: fields keep their order.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace nqueens {

using Json = nlohmann::ordered_json;

// One line of ASCII, whatever bytes the strings hold.
std::string json_line(const Json& json);

// For one cell: null is empty, a list's items are set apart by semicolons, an object's by spaces.
std::string flattened(const Json& value);

}  // namespace nqueens
