#include "core/join/layer.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "core/join/crowding.hpp"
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
    for (std::size_t c = 0; c < layer.cells(even, a); ++c) {
      const unsigned c_weight = layer.cell_weight(even, a, static_cast<Cell>(c));
      for (std::size_t d = 0; d < layer.cells(odd, a); ++d) {
        total += pairs * std::min(c_weight, layer.cell_weight(odd, a, static_cast<Cell>(d)));
      }
    }
  }
  return total;
}

}  // namespace

TEST_CASE("the symmetry weights sum to the unreduced number of line sets") {
  for (int n = 2; n <= 19; ++n) {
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

TEST_CASE("a solved board leaves one row set and one cell of each parity") {
  Problem problem = Problem::plain(32);
  for (int row = 0; row < 16; ++row) {
    problem.place({row, (2 * row + 15) % 32});
    problem.place({31 - row, 31 - (2 * row + 15) % 32});
  }
  std::size_t pairs = 0;
  for (int k = 0; k <= 16; ++k) {
    const Layer layer(problem, k);
    pairs += layer.row_sets(even).size() * layer.row_sets(odd).size();
    if (!layer.row_sets(even).empty()) CHECK(layer.cells(odd, layer.row_sets(even)[0]) == 1);
  }
  CHECK(pairs == 1);
}

TEST_CASE("no solution's rows are called overcrowded") {
  for (int n = 1; n <= 11; ++n) {
    const Problem problem = Problem::plain(n);
    for (const Solution& columns : test::naive_solutions(problem)) {
      std::array<LineSet, 2> white_rows{};
      for (int row = 0; row < n; ++row) {
        if ((row + columns[row]) % 2 == 0) white_rows[row % 2] |= 1U << (row / 2);
      }
      const Layer layer(problem, std::popcount(white_rows[even]));
      REQUIRE(!is_overcrowded(layer));
      REQUIRE(!is_overcrowded(layer, white_rows[even], white_rows[odd]));
    }
  }
}

TEST_CASE("sixteen queens do not fit on one colour of n = 20") {
  CHECK(!is_overcrowded(Layer(Problem::plain(20), 7)));
  CHECK(is_overcrowded(Layer(Problem::plain(20), 8)));
}
