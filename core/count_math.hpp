// The arithmetic on counts that the engines and the file readers need, beyond the public addition.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "nqueens/count.hpp"

namespace nqueens {

struct Quotient {
  Count value;
  std::uint32_t remainder;
};

Count multiply(Count count, std::uint64_t factor);
Quotient divide(Count count, std::uint32_t divisor);

// Nothing unless the text is decimal digits alone and fits 128 bits.
std::optional<Count> parse_count(std::string_view text);

}  // namespace nqueens
