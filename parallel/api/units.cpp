#include "nqueens/units.hpp"

#include <cmath>
#include <locale>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>

namespace nqueens {
namespace {

[[noreturn]] void refuse_quantity(std::string_view name, std::string_view text,
                                  const std::string& accepted) {
  throw std::invalid_argument(std::string(name) + (name.empty() ? "" : " ") + "must be " +
                              accepted + ", not '" + std::string(text) + "'");
}

// A positive decimal number times the unit that follows it. The host's locale plays no part.
std::optional<double> parse_quantity(std::string_view text,
                                     const std::map<std::string, double>& units) {
  const std::string digits(text.substr(0, text.find_first_not_of("0123456789.")));
  std::string unit(text.substr(digits.size()));
  if (unit.starts_with(' ')) unit.erase(0, 1);
  for (char& letter : unit) letter = std::tolower(letter, std::locale::classic());
  std::istringstream stream(digits);
  stream.imbue(std::locale::classic());
  double number = 0;
  if (!(stream >> number) || !stream.eof()) return std::nullopt;
  if (number <= 0 || !units.contains(unit)) return std::nullopt;
  return number * units.at(unit);
}

}  // namespace

double parse_duration(std::string_view text, std::string_view name) {
  const auto seconds =
      parse_quantity(text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}});
  if (!seconds || *seconds > 1e9) {
    refuse_quantity(name, text,
                    "a positive time of up to 30 years, such as 90, 1.5s, 10m, 2h or 3d");
  }
  return *seconds;
}

std::uint64_t parse_size(std::string_view text, std::string_view name) {
  std::map<std::string, double> units{{"", 1}, {"b", 1}};
  double scale = 1;
  for (const std::string letter : {"k", "m", "g", "t"}) {
    scale *= 1024;
    units[letter] = units[letter + "b"] = units[letter + "ib"] = scale;
  }
  const auto bytes = parse_quantity(text, units);
  if (!bytes || *bytes > 0x1p60)
    refuse_quantity(name, text, "a positive size such as 512M or 1.5G");
  return static_cast<std::uint64_t>(std::ceil(*bytes));
}

}  // namespace nqueens
