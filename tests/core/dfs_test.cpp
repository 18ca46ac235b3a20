#include <doctest/doctest.h>

#include <algorithm>
#include <array>

#include "core/dfs/cases.hpp"
#include "core/dfs/plan.hpp"
#include "core/dfs/search.hpp"
#include "core/published.hpp"
#include "tests/support/boards.hpp"

using namespace nqueens;

TEST_CASE("dfs gives the published counts on every target") {
  for (const Simd simd : Simd::available()) {
    for (const int n : {8, 1, 2, 3, 4, 5, 0, 6, 7, 9, 10, 11, 12, 13}) {
      CAPTURE(simd.name);
      CAPTURE(n);
      CHECK(test::sum_of_tasks(*dfs::make_plan(Problem::plain(n)), {.simd = simd}) ==
            published_total(n).value().value);
    }
  }
}

TEST_CASE("dfs gives the published counts by first column") {
  const std::vector<std::vector<int>> a059963{
      {2, 2, 2, 2, 2},
      {4, 7, 6, 6, 6, 7, 4},
      {4, 8, 16, 18, 18, 16, 8, 4},
      {64, 48, 65, 93, 92, 92, 93, 65, 48, 64},
      {96, 219, 209, 295, 346, 350, 346, 295, 209, 219, 96}};
  for (const auto& counts : a059963) {
    const int n = static_cast<int>(counts.size());
    for (int column = 0; column < n; ++column) {
      const Problem problem = Problem::from(Board(n).place({0, column}));
      CHECK(test::sum_of_tasks(*dfs::make_plan(problem)) == counts[column]);
    }
  }
}

TEST_CASE("dfs agrees with the naive search on blocked boards") {
  std::mt19937 random(1);
  for (int round = 0; round < 60; ++round) {
    const Problem problem = test::random_problem(1 + round % 11, 15, random);
    const std::size_t expected = test::naive_solutions(problem).size();
    for (const Simd simd : Simd::available()) {
      CHECK(test::sum_of_tasks(*dfs::make_plan(problem), {.simd = simd}) == expected);
    }
  }
}

TEST_CASE("every target finds the plain search's tails in the highest columns") {
  // The first 20 rows of the first solution of n = 32, mirrored or not.
  constexpr std::array head{0,  2,  4,  1,  3,  8,  10, 12, 14, 5,
                            17, 23, 25, 29, 24, 30, 27, 31, 26, 28};
  const dfs::Tree tree(Problem::plain(32));
  for (const bool mirrored : {false, true}) {
    dfs::Node node;
    for (const int column : head) node = node.child(mirrored ? 31 - column : column);
    std::vector<dfs::Tail> expected;
    dfs::make_search(Simd::scalar())->list(tree, node, {}, expected);
    REQUIRE(!expected.empty());
    for (const Simd simd : Simd::available()) {
      std::vector<dfs::Tail> found;
      dfs::make_search(simd)->list(tree, node, {}, found);
      std::ranges::sort(found);
      CHECK(found == expected);
    }
  }
}

TEST_CASE("the symmetry cases hold about an eighth of the solutions") {
  std::size_t visited = 0;
  std::size_t weighted = 0;
  for (const auto& [problem, weight] : dfs::symmetry_cases(Problem::plain(10))) {
    const std::size_t solutions = test::naive_solutions(problem).size();
    visited += solutions;
    weighted += weight * solutions;
  }
  CHECK(weighted == 724);
  CHECK(visited < 724 / 7);
}

TEST_CASE("a stop request ends a search on every target") {
  std::stop_source source;
  source.request_stop();
  for (const Simd simd : Simd::available()) {
    CHECK_THROWS_AS(
        dfs::make_search(simd)->count(dfs::Tree(Problem::plain(30)), {}, source.get_token()),
        Cancelled);
  }
}
