#include "text/json.hpp"

namespace nqueens {

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

std::string flattened(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_string()) return value.get<std::string>();
  if (value.is_primitive()) return value.dump();
  std::string text;
  for (const Json& item : value) {
    if (!text.empty()) text += value.is_array() ? ';' : ' ';
    text += flattened(item);
  }
  return text;
}

}  // namespace nqueens
