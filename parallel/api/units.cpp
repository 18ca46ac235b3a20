#include "nqueens/units.hpp"

#include <cmath>
#include <locale>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>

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

std::string describe_bytes(std::uint64_t bytes, Rounding rounding) {
  if (rounding != Rounding::none && bytes >= 1U << 30) {
    const double exact = static_cast<double>(bytes) / 0x1p30 * 10;
    const auto tenths =
        static_cast<std::uint64_t>(rounding == Rounding::up ? std::ceil(exact) : exact);
    return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " GB";
  }
  for (const auto& [unit, name] : {std::pair{1U << 20, " MB"}, {1U << 10, " kB"}}) {
    if (rounding == Rounding::none && bytes % unit != 0) continue;
    const bool one_more = rounding == Rounding::up && bytes % unit != 0;
    if (bytes >= unit) return std::to_string(bytes / unit + (one_more ? 1 : 0)) + name;
  }
  return bytes == 0 ? "none" : std::to_string(bytes) + (bytes == 1 ? " byte" : " bytes");
}

}  // namespace nqueens
