#include "core/symmetry.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "core/published.hpp"
#include "tests/support/boards.hpp"

using namespace nqueens;

namespace {

Count fixed_by(int n, Turn turn) { return test::sum_of_tasks(*make_symmetric_plan(n, turn)); }

}  // namespace

TEST_CASE("the symmetric searches give OEIS A032522 and A033148") {
  for (int n = 1; n <= 18; ++n) {
    CHECK(fixed_by(n, Turn::half) == published_half_turn_count(n).value().value);
  }
  for (const auto& [n, count] : {std::pair{1, 1},
                                 {4, 2},
                                 {5, 2},
                                 {6, 0},
                                 {8, 0},
                                 {12, 8},
                                 {13, 8},
                                 {15, 0},
                                 {16, 64},
                                 {17, 128},
                                 {20, 480},
                                 {21, 704},
                                 {25, 3264},
                                 {29, 43776}}) {
    CHECK(fixed_by(n, Turn::quarter) == count);
  }
}

TEST_CASE("the symmetric plans keep their tasks, on which checkpoints depend") {
  const auto half = make_symmetric_plan(26, Turn::half);
  CHECK(half->task_count() == 3274);
  CHECK(half->piece(1000) == Piece{12, 3, 11, 15, 10, 2});
  CHECK(half->make_worker({})->run(1000, {}) == 46662);
  const auto quarter = make_symmetric_plan(32, Turn::quarter);
  CHECK(quarter->task_count() == 286);
  CHECK(quarter->piece(100) == Piece{15, 5, 14, 9});
  CHECK(quarter->make_worker({})->run(100, {}) == 640);
}

TEST_CASE("classes follow from the total") {
  for (int n = 0; n <= 19; ++n) {
    CAPTURE(n);
    CHECK(count_classes(n, published_total(n).value().value, fixed_by(n, Turn::half),
                        fixed_by(n, Turn::quarter)) == published_classes(n).value().value);
  }
  CHECK_THROWS_AS(count_classes(8, 93, 4, 0), VerificationError);
}

TEST_CASE("each class has exactly one first solution") {
  for (int n = 0; n <= 10; ++n) {
    const auto solutions = test::naive_solutions(Problem::plain(n));
    CHECK(published_classes(n).value().value ==
          std::ranges::count_if(solutions, is_first_of_class));
    if (!solutions.empty()) CHECK(is_first_of_class(solutions.front()));
  }
  for (const Solution& columns : {Solution{1, 3, 0, 4}, Solution{-1}, Solution(33)}) {
    CHECK_THROWS_AS(static_cast<void>(is_first_of_class(columns)), std::invalid_argument);
  }
}
