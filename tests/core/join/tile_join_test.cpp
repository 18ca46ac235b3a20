#include "core/join/tile_join.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "core/join/plain_count.hpp"
#include "nqueens/solve.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/targets.hpp"

using namespace nqueens;
using namespace nqueens::join;

namespace {

constexpr std::uint64_t megabyte = 1 << 20;

Count joined(const Tile& tile, Simd simd, Tuning tuning = {},
             std::uint64_t memory = 256 * megabyte) {
  StreamCache cache;
  return TileJoin(tile.layer->problem().n, simd, memory, cache, tuning).value(tile, {});
}

Tile tile_of(const Layer& layer, std::size_t a, std::size_t a_count, std::size_t b,
             std::size_t b_count) {
  return {&layer, std::span(layer.row_sets(even)).subspan(a, a_count),
          std::span(layer.row_sets(odd)).subspan(b, b_count)};
}

// Keeps one solution, and about `per_row` other squares in each row that have its queen's colour.
// So the board allows a single pair (a, b).
Problem thinned_around(const Solution& solution, unsigned per_row, std::mt19937& random) {
  const int n = static_cast<int>(solution.size());
  Problem problem = Problem::plain(n);
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      const bool is_kept = (column - solution[row]) % 2 == 0 && random() % n < 2 * per_row;
      if (!is_kept && column != solution[row]) problem.block({row, column});
    }
  }
  return problem;
}

}  // namespace

TEST_CASE("no depth, kernel or window changes a tile's value") {
  for (const int n : {15, 16}) {
    const Layer layer(Problem::plain(n), 5);
    const Tile tile = tile_of(layer, 20, 4, 19, 3);
    const Count expected = plain_value(tile, {});
    REQUIRE(expected > 0);
    test::on_every_target([&](Simd simd) {
      for (const int depth : {0, 1, 2, 3}) {
        for (const std::size_t least_fill : {1U, 30U, 1024U}) {
          CHECK(joined(tile, simd,
                       {.depth = depth, .least_fill = least_fill, .windows = 1 + depth}) ==
                expected);
        }
      }
    });
  }
}

TEST_CASE("entries that overflow are counted again exactly") {
  for (const int n : {13, 14}) {
    const Layer layer(Problem::plain(n), 4);
    const Tile tile = tile_of(layer, 14, 3, 8, 3);
    const Count expected = plain_value(tile, {});
    REQUIRE(expected > 0);
    test::on_every_target([&](Simd simd) {
      CHECK(joined(tile, simd, {.windows = 2, .overflow_from = 1}) == expected);
      CHECK(joined(tile, simd, {.overflow_from = 4}) == expected);
    });
  }
}

TEST_CASE("a worker short of memory uses windows, and says when even those cannot fit") {
  const Layer layer(Problem::plain(20), 6);
  const Tile tile = tile_of(layer, 200, 3, 60, 1);
  const Count expected = plain_value(tile, {});
  test::on_every_target([&](Simd simd) {
    CHECK(joined(tile, simd, {}, megabyte) == expected);
    CHECK_THROWS_AS(joined(tile, simd, {}, 10'000), ResourceError);
  });
}

TEST_CASE("single row sets of thinned boards from n = 24 to 32 agree with the plain count") {
  std::mt19937 random(4);
  for (int n = 24; n <= 32; ++n) {
    CAPTURE(n);
    const Solution solution = random_solution(n, n).value();
    int k = 0;
    for (int row = 0; row < n; row += 2) k += solution[row] % 2 == 0 ? 1 : 0;
    const Layer layer(thinned_around(solution, 4, random), k);
    REQUIRE(layer.row_sets(even).size() * layer.row_sets(odd).size() == 1);
    const Tile tile = tile_of(layer, 0, 1, 0, 1);
    const Count expected = plain_value(tile, {});
    REQUIRE(expected > 0);
    test::on_every_target([&](Simd simd) { CHECK(joined(tile, simd) == expected); });
  }
}

TEST_CASE("weighted pairs of n = 24 and 25 agree with the plain count") {
  struct Pair {
    int n, k;
    std::size_t a, b;
  };
  // Low ranks of a have few cells, which keeps the plain count short.
  for (const auto [n, k, a, b] :
       {Pair{24, 6, 9, 19}, Pair{24, 7, 20, 11}, Pair{25, 7, 3, 500}, Pair{25, 6, 4, 100}}) {
    CAPTURE(n);
    CAPTURE(k);
    const Layer layer(Problem::plain(n), k);
    const Tile tile = tile_of(layer, a, 1, b, 1);
    const Count expected = plain_value(tile, {});
    REQUIRE(expected > 0);
    test::on_every_target([&](Simd simd) { CHECK(joined(tile, simd) == expected); });
  }
}

TEST_CASE("a stop request ends a tile, and the worker is sound afterwards") {
  const Layer layer(Problem::plain(16), 5);
  const Tile tile = tile_of(layer, 40, 4, 10, 2);
  std::stop_source source;
  source.request_stop();
  CHECK_THROWS_AS(plain_value(tile, source.get_token()), Cancelled);
  test::on_every_target([&](Simd simd) {
    StreamCache cache;
    TileJoin join(16, simd, 16 * megabyte, cache);
    for (int round = 0; round < 2; ++round) {  // while making streams, then with them made
      CHECK_THROWS_AS(join.value(tile, source.get_token()), Cancelled);
      CHECK(join.value(tile, {}) == plain_value(tile, {}));
    }
  });
}
