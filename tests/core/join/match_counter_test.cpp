#include "core/join/match_counter.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

using namespace nqueens::join;

TEST_CASE_TEMPLATE("matches that go through bins are each counted once, up to the limit", Number,
                   Narrow, Wide) {
  constexpr std::size_t entries = MatchCounter::fewest_bins * MatchCounter::entries_per_bin + 64;
  std::mt19937 random(1);
  std::vector<std::uint32_t> places(2 * MatchCounter::full_bin, 5);
  for (std::size_t i = 0; i < 3 * MatchCounter::full_bin; ++i) {
    const std::size_t range = i % 2 == 0 ? entries / 2 : MatchCounter::entries_per_bin;
    places.push_back(static_cast<std::uint32_t>(entries - 1 - random() % range));
  }
  std::vector<Number> expected(entries);
  for (const std::uint32_t place : places) {
    if (expected[place] < saturated<Number>) ++expected[place];
  }

  std::vector<Number> found(entries);
  const Tables tables{found.data(), entries / strip_cells, std::is_same_v<Number, Narrow>};
  MatchCounter counter;
  counter.start(tables, entries);
  counter.add(std::span(places).last(100));  // by a job that is then stopped
  counter.start(tables, entries);
  for (std::size_t first = 0; first < places.size(); first += 777) {
    counter.add(
        std::span(places).subspan(first, std::min<std::size_t>(777, places.size() - first)));
  }
  counter.finish();
  CHECK(found == expected);
  counter.finish();
  CHECK(found == expected);
}

TEST_CASE("a bin that is just full takes many more places without harming the next") {
  constexpr std::size_t entries = MatchCounter::fewest_bins * MatchCounter::entries_per_bin;
  constexpr std::uint32_t neighbour = MatchCounter::entries_per_bin;
  std::vector<Wide> found(entries);
  MatchCounter counter;
  counter.start({found.data(), entries / strip_cells}, entries);
  counter.add(std::vector<std::uint32_t>(1, neighbour));
  counter.add(std::vector<std::uint32_t>(MatchCounter::full_bin, 0));
  counter.add(std::vector<std::uint32_t>(5000, 1));
  counter.finish();
  CHECK(found[1] == 5000);
  CHECK(found[neighbour] == 1);
}
