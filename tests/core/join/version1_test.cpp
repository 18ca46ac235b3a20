#include "core/join/plan/layer.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "core/join/plan/crowding.hpp"
#include "tests/support/boards.hpp"

using namespace nqueens;
using namespace nqueens::join;

namespace {

// The total weight of every (a, b, c, d) that the layer keeps.
std::uint64_t total_weight(const Layer& layer) {
  std::uint64_t total = 0;
  for (const Rank a : layer.row_sets(even)) {
    std::uint64_t pairs = 0;
    for (const Rank b : layer.row_sets(odd)) pairs += layer.pair_weight(a, b);
    const int key = layer.largest_key(a);
    for (const ColumnSet& c : layer.column_sets(even)) {
      for (const ColumnSet& d : layer.column_sets(odd)) {
        total += pairs * std::min(c.weight(key), d.weight(key));
      }
    }
  }
  return total;
}

}  // namespace

TEST_CASE("the symmetry weights sum to the unreduced number of line sets") {
  for (int n = 2; n <= 17; ++n) {
    const Problem problem = Problem::plain(n);
    std::uint64_t weighted = 0;
    std::uint64_t unreduced = 0;
    for (int k = n % 2; k <= Layer::largest_k(problem); ++k) {
      const Layer layer(problem, k);
      const std::uint64_t pairs = layer.set_count(even) * layer.set_count(odd);
      unreduced += pairs * pairs;
      if (k >= Layer::smallest_k(problem)) weighted += total_weight(layer);
    }
    CAPTURE(n);
    CHECK(weighted == unreduced);
  }
}

TEST_CASE("line sets are in the documented order") {
  // For n = 8 the even rows, centre first, are 4, 2, 6, 0, which are bits 2, 1, 3, 0.
  const Layer three_of_four(Problem::plain(8), 3);
  const std::vector<LineSet> expected{0b1011, 0b1101, 0b0111, 0b1110};
  for (Rank rank = 0; rank < expected.size(); ++rank) {
    CHECK(three_of_four.set(even, rank) == expected[rank]);
    CHECK(three_of_four.set(odd, rank) == reverse_bits(expected[rank], 4));
  }

  const Layer half(Problem::plain(8), 2);
  CHECK(half.row_sets(even) == std::vector<Rank>{0, 2, 4});
  CHECK(half.set(even, 1) == (half.set(even, 0) ^ 0b1111));
}

TEST_CASE("a solved board leaves one row set and one bucket of each parity") {
  Problem problem = Problem::plain(32);
  for (int row = 0; row < 16; ++row) {
    problem.place({row, (2 * row + 15) % 32});
    problem.place({31 - row, 31 - (2 * row + 15) % 32});
  }
  std::size_t pairs = 0;
  for (int k = 0; k <= 16; ++k) {
    const Layer layer(problem, k);
    pairs += layer.row_sets(even).size() * layer.row_sets(odd).size();
    if (!layer.row_sets(even).empty()) CHECK(layer.buckets(odd, layer.row_sets(even)[0]) == 1);
  }
  CHECK(pairs == 1);
}

TEST_CASE("no solution's rows are called overcrowded") {
  for (int n = 1; n <= 11; ++n) {
    const Problem problem = Problem::plain(n);
    for (const Solution& columns : test::naive_solutions(problem)) {
      std::uint32_t rows = 0;
      for (int row = 0; row < n; ++row) rows |= (row + columns[row]) % 2 == 0 ? 1U << row : 0;
      const Crowding crowding(n, std::popcount(even_bits(rows)),
                              std::popcount(even_bits(rows >> 1)));
      REQUIRE(!crowding.rules_out_all());
      REQUIRE(!crowding.rules_out(rows));
    }
  }
}

TEST_CASE("sixteen queens do not fit on one colour of n = 20") {
  CHECK(!Crowding(20, 7, 7).rules_out_all());
  CHECK(Crowding(20, 8, 8).rules_out_all());
}
