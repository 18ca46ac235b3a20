// How much memory a worker asks for, and what it spends it on.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/join/table/index.hpp"
#include "core/plan.hpp"

namespace nqueens::join {

inline constexpr std::uint64_t megabyte = 1 << 20;

constexpr MemoryNeed memory_need(int n) {
  constexpr int smallest = 18;
  constexpr std::array<std::uint64_t, 13> megabytes_by_n{16,  48,  48,  112, 112,  224, 224,
                                                         400, 600, 800, 800, 1600, 1800};
  const std::uint64_t usual = megabyte * megabytes_by_n[std::clamp(n, smallest, 30) - smallest];

  // With this, the programs of n = 23's even layer are kept between tasks, which saves 7% of it.
  const std::uint64_t to_keep_programs = n == 23 ? 176 * megabyte : 0;
  return {std::max(usual / 8, 8 * megabyte), usual + to_keep_programs};
}

struct Budget {
  std::uint64_t table_bytes;
  Limits limits;

  // Five eighths are for the tables, and growing's counts take up to a tenth. A stretch
  // and the lists sieved from it take about a twentieth. The index takes what it may need of the
  // rest. Then one program is being made and one is kept for each colour.
  static constexpr Budget of(int n, std::uint64_t bytes) {
    const std::uint64_t index_bytes = std::min(bytes / 8, std::uint64_t{3} << std::max(n, 12));
    return {bytes / 8 * 5,
            {.index = index_bytes / Index::bytes_per_placement,
             .stretch = std::min(bytes / 48, 8 * megabyte) / Index::bytes_per_placement,
             .program = (bytes / 4 - index_bytes) / 10 * 3,
             .counts = bytes / 10}};
  }
};

}  // namespace nqueens::join
