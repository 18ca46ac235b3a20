#include "nqueens/count.hpp"

#include <algorithm>
#include <ostream>
#include <stdexcept>

namespace nqueens {
namespace {

using Wide = __uint128_t;

Wide widen(Count count) { return Wide{count.high()} << 64 | count.low(); }

Count narrow(Wide wide) {
  return {static_cast<std::uint64_t>(wide >> 64), static_cast<std::uint64_t>(wide)};
}

Wide nonzero(Count divisor) {
  if (divisor == 0) throw std::invalid_argument("a count cannot be divided by 0");
  return widen(divisor);
}

}  // namespace

Count& Count::operator*=(Count other) noexcept {
  return *this = narrow(widen(*this) * widen(other));
}

Count& Count::operator/=(Count other) { return *this = narrow(widen(*this) / nonzero(other)); }

Count& Count::operator%=(Count other) { return *this = narrow(widen(*this) % nonzero(other)); }

std::optional<Count> parse_count(std::string_view text) {
  if (text.empty()) return std::nullopt;
  Wide value = 0;
  for (const char character : text) {
    if (character < '0' || character > '9') return std::nullopt;
    const auto digit = static_cast<unsigned>(character - '0');
    if (value > (~Wide{0} - digit) / 10) return std::nullopt;
    value = value * 10 + digit;
  }
  return narrow(value);
}

std::string to_string(Count count) {
  if (count.high() == 0) return std::to_string(count.low());
  return to_string(count / 10) + to_string(count % 10);
}

std::ostream& operator<<(std::ostream& out, Count count) { return out << to_string(count); }

}  // namespace nqueens
