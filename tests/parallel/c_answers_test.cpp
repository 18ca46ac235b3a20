#include <doctest/doctest.h>
#include <nqueens/answers.h>

#include <array>
#include <memory>
#include <nqueens/answers.hpp>

namespace {

std::unique_ptr<nq_board, void (*)(nq_board*)> c_board_of_size(int n) {
  nq_board* board = nullptr;
  REQUIRE(nq_board_create(n, &board) == NQ_OK);
  return {board, nq_board_destroy};
}

}  // namespace

TEST_CASE("C: finer counts and estimates") {
  nq_uint128 total{};
  CHECK((nq_count_symmetric(12, NQ_HALF_TURN, nullptr, &total) == NQ_OK && total.lo == 80));
  CHECK((nq_count_symmetric(12, NQ_QUARTER_TURN, nullptr, &total) == NQ_OK && total.lo == 8));
  CHECK(nq_count_symmetric(12, 2, nullptr, &total) == NQ_INVALID_ARGUMENT);

  const auto board = c_board_of_size(8);
  std::array<nq_uint128, 8> totals{};
  CHECK(nq_board_count_by_column(board.get(), nullptr, totals.data()) == NQ_OK);
  CHECK((totals[0].lo == 4 && totals[3].lo == 18 && totals[6].lo == 8));
  CHECK(nq_board_count_by_column(board.get(), nullptr, nullptr) == NQ_INVALID_ARGUMENT);

  nq_approximation found{};
  CHECK(nq_approximate_count(8, 0, 5, 20, nullptr, &found) == NQ_OK);
  const auto expected = nqueens::approximate_count(8, {.seconds = 0, .seed = 5, .replicas = 20});
  CHECK((found.log10 == expected.log10 && found.log10_low == expected.log10_low &&
         found.log10_high == expected.log10_high && found.replicas == 20));
  CHECK(nq_approximate_count(8, 0, 5, 20, nullptr, nullptr) == NQ_INVALID_ARGUMENT);
}

TEST_CASE("C: solutions by place, by lot and by search") {
  const auto board = c_board_of_size(6);
  nqueens::Solution columns(6);
  CHECK(nq_board_solution_at(board.get(), {1, 0}, nullptr, columns.data()) == NQ_OK);
  CHECK(columns == nqueens::Solution{2, 5, 1, 4, 0, 3});
  CHECK(nq_board_solution_at(board.get(), {0, 1}, nullptr, columns.data()) == NQ_NO_SOLUTION);

  int visited = 0;
  const nq_visitor tally = [](const int*, int, void* seen) { return ++*static_cast<int*>(seen); };
  CHECK(nq_board_for_each_solution_from(board.get(), {1, 0}, nullptr, tally, &visited) == NQ_OK);
  CHECK(visited == 3);

  const std::uint64_t seed = 3;
  CHECK(nq_board_uniform_solution(board.get(), seed, nullptr, columns.data()) == NQ_OK);
  CHECK(columns == nqueens::uniform_solution(nqueens::Board(6), seed));
  CHECK(nq_board_complete(board.get(), &seed, nullptr, columns.data()) == NQ_OK);
  CHECK(columns == nqueens::complete_board(nqueens::Board(6), seed));
  CHECK(nq_board_complete(board.get(), nullptr, nullptr, nullptr) == NQ_INVALID_ARGUMENT);
}

TEST_CASE("C: blocked diagonals") {
  const auto board = c_board_of_size(4);
  nqueens::Solution columns(4);
  CHECK(nq_board_block_diagonal(board.get(), 0, 0, 2) == NQ_INVALID_ARGUMENT);
  CHECK(nq_board_block_diagonal(board.get(), 0, 0, NQ_FALLING) == NQ_OK);
  CHECK(nq_board_block_diagonal(board.get(), 0, 3, NQ_RISING) == NQ_OK);
  CHECK(nq_board_complete(board.get(), nullptr, nullptr, columns.data()) == NQ_OK);
  CHECK(nq_board_block_diagonal(board.get(), 0, 1, NQ_RISING) == NQ_OK);
  CHECK(nq_board_complete(board.get(), nullptr, nullptr, columns.data()) == NQ_NO_SOLUTION);
}
