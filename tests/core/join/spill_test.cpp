#include <doctest/doctest.h>

#include <random>
#include <set>

#include "core/join/kernels/kernels.hpp"
#include "tests/support/targets.hpp"

using namespace nqueens;
using namespace nqueens::join;

namespace {

// As on a real board, a few are far taller than the rest.
Stacks uneven_stacks(double mean_size, std::mt19937& random) {
  std::geometric_distribution<std::uint32_t> sizes(1 / (1 + mean_size));
  Stacks stacks{};
  for (std::size_t bucket = 0; bucket < strip_width; ++bucket) {
    const std::uint32_t size = sizes(random);
    stacks.bounds[bucket + 1] = stacks.bounds[bucket] + size;
    stacks.height = std::max<std::size_t>(stacks.height, size);
  }
  return stacks;
}

// The placements whose matches the tally will add to the bucket. A factor adds the bytes before the
// bucket's own, one for each of its further bits. Where 64 buckets share, the whole word is
// counted.
std::vector<std::size_t> spilt_for(std::size_t bucket, const Spill& spill, std::size_t sharing) {
  std::vector<std::size_t> placements;
  if (spill.map.byte_of[bucket] == Spill::no_byte) return placements;
  REQUIRE(spill.map.byte_of[bucket] < sharing);
  const std::size_t counted = bucket / sharing * sharing + spill.map.byte_of[bucket];
  const std::size_t slots = std::popcount(spill.map.factors[counted / Spill::bytes_per_word]);
  REQUIRE(counted % slots == (sharing == strip_width ? 0 : slots - 1));
  for (std::size_t i = 0; i < slots; ++i) {
    const std::size_t slot = counted / slots * slots + i;
    const std::size_t end =
        std::min<std::size_t>(spill.starts[slot] + spill.height, spill.ends[slot]);
    for (std::size_t at = spill.starts[slot]; at < end; ++at) placements.push_back(at);
  }
  return placements;
}

}  // namespace

TEST_CASE("a spill saves a slab, and holds just what the ordinary slabs leave of each stack") {
  test::on_every_target([&](Simd simd) {
    const Kernels kernels(simd);
    std::mt19937 random(1);
    Spill spill{};
    const VectorUnit unit = kernels.unit;
    const std::size_t sharing = simd.name == "avx512-bitalg" ? 64 : 16;
    std::set<std::size_t> heights;
    std::set<std::uint32_t> factors;
    for (int trial = 0; trial < 400; ++trial) {
      const Stacks stacks = uneven_stacks(1 + trial % 20, random);
      const std::size_t bottom = trial % 2 == 0 ? 0 : stacks.height / 16 * 8;
      const std::size_t top = bottom + kernels.plan_spill(stacks, bottom, spill);
      if (top == stacks.height) continue;
      heights.insert(spill.height);
      factors.insert(spill.map.factors.begin(), spill.map.factors.end());
      REQUIRE(top % unit.slot_lanes == 0);
      REQUIRE(top + spill.height < stacks.height);
      REQUIRE(top + spill.height - bottom <= unit.tallest_tally());
      for (std::size_t bucket = 0; bucket < strip_width; ++bucket) {
        std::vector<std::size_t> left;
        for (std::size_t at = stacks.bounds[bucket] + top; at < stacks.bounds[bucket + 1]; ++at) {
          left.push_back(at);
        }
        REQUIRE(spilt_for(bucket, spill, sharing) == left);
      }
    }
    CHECK(heights.size() == (unit.slot_lanes == lanes_per_byte ? 1 : 4));
    CHECK(factors.size() == (sharing == strip_width ? 2 : 3));
  });
}
