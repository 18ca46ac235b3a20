// For each mask of eight lanes, the numbers of the lanes that it keeps, in order.
#pragma once

#include <array>
#include <cstdint>

#include "core/bits.hpp"

namespace nqueens {

inline constexpr auto kept_lanes = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (unsigned mask = 0; mask < table.size(); ++mask) {
    int kept = 0;
    for (const int lane : bits_of(mask)) table[mask][kept++] = static_cast<std::uint8_t>(lane);
  }
  return table;
}();

}  // namespace nqueens
