// Turning typed text into values. Each function throws std::invalid_argument, naming the argument
// and what it accepts.
#pragma once

#include <cstdint>
#include <string_view>

namespace nqueens::cli {

// Decimal, whatever zeros lead.
std::uint64_t parse_number(std::string_view name, std::string_view text, std::uint64_t least,
                           std::uint64_t most);
int parse_int(std::string_view name, std::string_view text, int least, int most);

}  // namespace nqueens::cli
