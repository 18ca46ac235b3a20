#include "cli/options/values.hpp"

#include <fmt/format.h>

#include <charconv>
#include <stdexcept>

namespace nqueens::cli {
namespace {

[[noreturn]] void refuse(std::string_view name, std::string_view text, std::string_view accepted) {
  throw std::invalid_argument(
      fmt::format("{}{}must be {}, not '{}'", name, name.empty() ? "" : " ", accepted, text));
}

}  // namespace

std::uint64_t parse_number(std::string_view name, std::string_view text, std::uint64_t least,
                           std::uint64_t most) {
  std::uint64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || value < least || value > most) {
    refuse(name, text, fmt::format("a whole number from {} to {}", least, most));
  }
  return value;
}

int parse_int(std::string_view name, std::string_view text, int least, int most) {
  return static_cast<int>(parse_number(name, text, least, most));
}

}  // namespace nqueens::cli
