#include "core/join/table/maker.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <set>

#include "tests/support/targets.hpp"

using namespace nqueens;
using namespace nqueens::join;

namespace {

using Found = std::multiset<std::array<std::uint32_t, 3>>;

PlacementMaker::Consumer adding_to(Found& found, std::size_t longest) {
  return [&found, longest](ListView list) {
    CHECK(list.size <= longest);
    for (std::size_t i = 0; i < list.size; ++i) {
      found.insert({list.sums[i], list.differences[i], list.labels[i]});
    }
  };
}

}  // namespace

TEST_CASE("the maker gives the placements of plain backtracking") {
  constexpr std::size_t longest = 600;

  std::mt19937 random(1);
  std::size_t most = 0;
  for (int trial = 0; trial < 24; ++trial) {
    CAPTURE(trial);
    const Quarter quarter(Problem::plain(max_count_size - trial / 2), trial % 2, trial / 2 % 2);
    std::vector<QuarterRow> rows(quarter.rows().begin(), quarter.rows().end());
    std::ranges::shuffle(rows, random);
    rows.resize(trial % 6);
    for (QuarterRow& row : rows) row.allowed &= static_cast<LineSet>(random() | 0x8001);
    if (trial >= 20) rows[trial % 2].allowed = 0;

    Found all;

    for_each_placement(rows, {}, [&](Placement each) {
      all.insert({each.sums, each.differences, each.columns});
    });
    most = std::max(most, all.size());

    test::on_every_target([&](Simd simd) {
      const Kernels kernels(simd);
      PlacementMaker maker(kernels);
      Found found;
      maker.make(rows, {}, adding_to(found, longest));
      CHECK(found == all);
    });
  }
  CHECK(most > 4 * longest);
}
