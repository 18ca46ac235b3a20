// Sizes and times as people write them. The program's --memory and --timeout are read by these.
// Units may be in either letter case. Both parsers throw std::invalid_argument, saying what they
// accept.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "nqueens/config.h"

namespace nqueens {

/// Bytes, from "512M", "1.5G", "4 GiB" and the like. Units are powers of 1024.
/// `name` is what an error message calls the value.
[[nodiscard]] NQUEENS_API std::uint64_t parse_size(std::string_view text,
                                                   std::string_view name = "a size");

/// Seconds, from "90", "500ms", "1.5s", "10m", "2h" or "3d".
[[nodiscard]] NQUEENS_API double parse_duration(std::string_view text,
                                                std::string_view name = "a time");

enum class Rounding { down, up, none };

/// "1.5 GB", "150 MB", "512 kB" or "100 bytes", so that a little never shows as 0. Without
/// rounding, the unit is one in which the size is whole: "1280 kB".
[[nodiscard]] NQUEENS_API std::string describe_bytes(std::uint64_t bytes,
                                                     Rounding rounding = Rounding::down);

}  // namespace nqueens
