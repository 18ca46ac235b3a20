#include "cli/options/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>

namespace nqueens::cli {
namespace {

[[noreturn]] void refuse(std::string_view name, std::string_view text, std::string_view accepted) {
  throw std::invalid_argument(
      fmt::format("{}{}must be {}, not '{}'", name, name.empty() ? "" : " ", accepted, text));
}

// A positive decimal number times the unit that follows it, in either letter case.
std::optional<double> parse_quantity(std::string_view text,
                                     const std::map<std::string, double>& units) {
  const std::string digits(text.substr(0, text.find_first_not_of("0123456789.")));
  std::string unit(text.substr(digits.size()));
  std::ranges::transform(unit, unit.begin(), [](unsigned char c) { return std::tolower(c); });
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  if (*end != '\0' || number <= 0 || !units.contains(unit)) return std::nullopt;
  return number * units.at(unit);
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

double parse_duration(std::string_view name, std::string_view text) {
  const auto seconds =
      parse_quantity(text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}});
  if (!seconds || *seconds > 1e9) {
    refuse(name, text, "a positive time of up to 30 years, such as 90, 1.5s, 10m, 2h or 3d");
  }
  return *seconds;
}

std::uint64_t parse_size(std::string_view name, std::string_view text) {
  std::map<std::string, double> units{{"", 1}, {"b", 1}};
  double scale = 1;
  for (const std::string letter : {"k", "m", "g", "t"}) {
    scale *= 1024;
    units[letter] = units[letter + "b"] = units[letter + "ib"] = scale;
  }
  const auto bytes = parse_quantity(text, units);
  if (!bytes || *bytes > 0x1p60) refuse(name, text, "a positive size such as 512M or 1.5G");
  return static_cast<std::uint64_t>(std::ceil(*bytes));
}

}  // namespace nqueens::cli
