#include <doctest/doctest.h>

#include <random>

#include "core/join/kernels/kernels.hpp"
#include "tests/support/targets.hpp"

using namespace nqueens;
using namespace nqueens::join;

namespace {

// As on a real board, a few are far taller than the rest.
Stacks uneven_stacks(double mean_size, std::mt19937& random) {
  std::geometric_distribution<std::uint32_t> sizes(1 / (1 + mean_size));
  Stacks stacks{};
  for (std::size_t cell = 0; cell < strip_cells; ++cell) {
    const std::uint32_t size = sizes(random);
    stacks.bounds[cell + 1] = stacks.bounds[cell] + size;
    stacks.height = std::max<std::size_t>(stacks.height, size);
  }
  return stacks;
}

// The placements whose matches the tally will add to the cell.
std::vector<std::uint32_t> spilt_for(std::size_t cell, const Spill& spill, std::size_t sharing) {
  std::vector<std::uint32_t> placements;
  if (spill.map.byte_of[cell] == Spill::no_byte) return placements;
  REQUIRE(spill.map.byte_of[cell] < sharing);
  const std::size_t counted = cell / sharing * sharing + spill.map.byte_of[cell];
  const std::size_t bytes =
      spill.map.factors[counted / Spill::bytes_per_word] == 1 ? 1 : Spill::bytes_per_word;
  for (std::size_t i = 0; i < bytes; ++i) {
    const std::size_t byte = counted / bytes * bytes + i;
    const std::uint32_t end = std::min(spill.starts[byte] + lanes_per_byte, spill.ends[byte]);
    for (std::uint32_t at = spill.starts[byte]; at < end; ++at) placements.push_back(at);
  }
  return placements;
}

}  // namespace

TEST_CASE("a spill saves a slab, and holds just what the ordinary slabs leave of each stack") {
  test::on_every_target([&](Simd simd) {
    const Kernels kernels(simd);
    std::mt19937 random(1);
    Spill spill{};
    int spills = 0;
    for (int trial = 0; trial < 200; ++trial) {
      const Stacks stacks = uneven_stacks(1 + trial % 20, random);
      const std::size_t bottom = (stacks.height - 1) / 64 * 64;
      const std::size_t top = bottom + kernels.plan_spill(stacks, bottom, spill);
      if (top == stacks.height) continue;
      ++spills;
      REQUIRE(top % lanes_per_byte == 0);
      REQUIRE(top + lanes_per_byte < stacks.height);
      for (std::size_t cell = 0; cell < strip_cells; ++cell) {
        std::vector<std::uint32_t> left;
        for (std::size_t at = stacks.bounds[cell] + top; at < stacks.bounds[cell + 1]; ++at) {
          left.push_back(static_cast<std::uint32_t>(at));
        }
        REQUIRE(spilt_for(cell, spill, simd.name == "avx512-bitalg" ? 64 : 16) == left);
      }
    }
    CHECK(spills > 100);
  });
}
