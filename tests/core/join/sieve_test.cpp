#include "core/join/table/matcher.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "tests/support/targets.hpp"

using namespace nqueens;
using namespace nqueens::join;

TEST_CASE("each stack keeps its safe placements, whether those are none, some or all") {
  const std::array<QuarterRow, 1> prefix{
      {{0, 1, 0, 0}}};  // its queen takes bit 0 of both diagonals
  std::mt19937 random(1);
  for (const std::uint32_t size : {0, 1, 15, 16, 17, 64, 333, 512}) {
    for (const std::uint32_t attacked_in_four : {0, 1, 4}) {
      Buffer<std::uint32_t> sums;
      Buffer<std::uint32_t> differences;
      sums.assign(size, 0);
      differences.assign(size, 0);
      for (std::uint32_t i = 0; i < size; ++i) {
        sums[i] = differences[i] = 2 * i;
        if (random() % 4 < attacked_in_four) (i % 2 == 0 ? sums : differences)[i] |= 1;
      }
      Stacks all{sums.data(), differences.data(), {}, 0};
      for (std::uint32_t& bound : all.bounds)
        bound = static_cast<std::uint32_t>(random() % (size + 1));
      all.bounds.front() = 0;
      all.bounds.back() = size;
      std::ranges::sort(all.bounds);

      std::vector<std::uint32_t> safe;
      std::array<std::uint32_t, strip_width + 1> bounds{};
      std::size_t height = 0;
      for (std::size_t bucket = 0; bucket < strip_width; ++bucket) {
        for (std::uint32_t i = all.bounds[bucket]; i < all.bounds[bucket + 1]; ++i) {
          if ((sums[i] | differences[i]) % 2 == 0) safe.push_back(2 * i);
        }
        bounds[bucket + 1] = static_cast<std::uint32_t>(safe.size());
        height = std::max(height, safe.size() - bounds[bucket]);
      }
      test::on_every_target([&](Simd simd) {
        const Kernels kernels(simd);
        Sieve sieve(kernels);
        sieve.start(all, prefix);
        const Stacks& kept = sieve.survivors(0);
        REQUIRE(kept.bounds == bounds);
        CHECK(kept.height == height);
        CHECK(std::equal(safe.begin(), safe.end(), kept.sums));
        CHECK(std::equal(safe.begin(), safe.end(), kept.differences));
      });
    }
  }
}
