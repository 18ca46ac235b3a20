#include <doctest/doctest.h>

#include <nqueens/nqueens.hpp>
#include <stdexcept>
#include <vector>

#include "tests/support/boards.hpp"

namespace nqueens {
namespace {

TEST_CASE("a roll call names what is missing and what is repeated") {
  for (const Board& board : {Board(0), Board(7), Board(9).place({4, 1}).block({0, 0}),
                             test::with_empty_rows(200, 20, 2)}) {
    std::vector<Solution> all;
    for_each_solution(board, [&](const Solution& solution) {
      all.push_back(solution);
      return true;
    });
    RollCall roll(board);
    for (std::size_t i = all.size() - 1; i > 0; --i) CHECK(roll.add(all[i]));
    CHECK(roll.finish().missing == all.front());
    roll.add(all.front());
    CHECK_FALSE(roll.finish().missing);
    CHECK_FALSE(roll.finish().repeated);
    roll.add(all[all.size() / 2]);
    CHECK_FALSE(roll.finish().missing);
    CHECK(roll.finish().repeated == all[all.size() / 2]);
  }
}

TEST_CASE("a roll call takes only solutions of its board") {
  const Solution solution{1, 3, 0, 2};
  CHECK_FALSE(RollCall(5).add(solution));
  CHECK_FALSE(RollCall(4).add(Solution{1, 3, 0, 99}));
  CHECK_FALSE(RollCall(Board(4).block({1, 3})).add(solution));
  CHECK_FALSE(RollCall(Board(4).place({0, 2})).add(solution));
  CHECK_FALSE(RollCall(Board(4).place({0, 1}).place({0, 2})).finish().missing);
  CHECK_THROWS_AS(RollCall(33), std::invalid_argument);
}

}  // namespace
}  // namespace nqueens
