#include "nqueens/solve.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "core/solve/completion.hpp"
#include "core/solve/matching.hpp"
#include "tests/support/boards.hpp"

using namespace nqueens;

namespace {

// Tries every pair.
std::optional<std::pair<Square, Square>> naive_attack(const Solution& columns) {
  for (int second = 0; second < std::ssize(columns); ++second) {
    for (int first = 0; first < second; ++first) {
      const int offset = std::abs(columns[first] - columns[second]);
      if (offset != 0 && offset != second - first) continue;
      return {{{first, columns[first]}, {second, columns[second]}}};
    }
  }
  return std::nullopt;
}

bool solves(const std::optional<Solution>& columns, int n) {
  return columns && std::ssize(*columns) == n && is_solution(*columns);
}

bool completes(const std::optional<Solution>& columns, const Board& board) {
  if (!solves(columns, board.size())) return false;
  for (int row = 0; row < board.size(); ++row) {
    if (board.is_blocked({row, (*columns)[row]})) return false;
  }
  return std::ranges::all_of(board.queens(),
                             [&](Square q) { return (*columns)[q.row] == q.column; });
}

template <class Predicate>
Board blocked_where(int n, Predicate is_blocked) {
  Board board(n);
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      if (is_blocked(row, column)) board.block({row, column});
    }
  }
  return board;
}

}  // namespace

TEST_CASE("find_attack names the pair that trying every pair finds first") {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    const int n = 4 + round % 30;
    Solution columns = random_solution(n, round).value();
    for (int changes = round % 3; changes > 0; --changes) {
      const std::size_t row = random() % n;
      columns[row] = static_cast<int>(random() % n);
    }
    CHECK(find_attack(columns) == naive_attack(columns));
    CHECK(is_solution(columns) == !naive_attack(columns));
  }
}

TEST_CASE("a queen off the board is no solution") {
  for (const Solution& columns : {Solution{1, 3, 0, 4}, Solution{-1}, Solution{1, 3, -1, 2}}) {
    CHECK(!is_solution(columns));
    CHECK_THROWS_AS((void)find_attack(columns), std::invalid_argument);
  }
}

TEST_CASE("every method solves every small board but 2 and 3") {
  for (int n = 0; n <= 300; ++n) {
    CAPTURE(n);
    if (n == 2 || n == 3) {
      CHECK((!find_solution(n) && !random_solution(n, 1) && !find_solution(Board(n))));
      continue;
    }
    CHECK(solves(find_solution(n), n));
    CHECK(solves(random_solution(n, 1), n));
    if (n <= Board::max_size) CHECK(solves(find_solution(Board(n)), n));
  }
}

TEST_CASE("large boards are solved") {
  for (int n = 100'000; n < 100'006; ++n) CHECK(solves(find_solution(n), n));
  CHECK(solves(random_solution(100'000, 5), 100'000));
}

TEST_CASE("sizes past the limits are refused") {
  CHECK_THROWS_AS((void)find_solution(-1), std::invalid_argument);
  CHECK_THROWS_AS((void)find_solution(max_solve_size + 1), std::invalid_argument);
  CHECK_THROWS_AS((void)random_solution(-1, 0), std::invalid_argument);
  CHECK_THROWS_AS((void)random_solution(max_random_size + 1, 0), std::invalid_argument);
}

TEST_CASE("a seed gives the same board on every platform") {
  CHECK(random_solution(12, 7) == Solution{7, 10, 6, 0, 5, 1, 11, 9, 2, 4, 8, 3});
  CHECK(complete(Board(12).place({0, 0}), 7, {}) == Solution{0, 2, 11, 9, 6, 3, 10, 4, 1, 8, 5, 7});
}

TEST_CASE("seeds reach every solution") {
  std::set<Solution> by_local_search;
  std::set<Solution> by_completion;
  for (int seed = 0; seed < 1500; ++seed) {
    by_local_search.insert(random_solution(7, seed).value());
    by_completion.insert(complete(Board(7), seed, {}).value());
  }
  CHECK(by_local_search.size() == 40);
  CHECK(by_completion == by_local_search);
}

TEST_CASE("a puzzle is completed exactly when the naive search can do it") {
  std::mt19937 random(2);
  int solvable = 0;
  for (int round = 0; round < 600; ++round) {
    const int n = 1 + round % 12;
    Board board = blocked_where(n, [&](int, int) { return random() % 100 < 35; });
    for (int queens = round % 5 / 2; queens > 0; --queens) {
      board.place({static_cast<int>(random() % n), static_cast<int>(random() % n)});
    }
    const bool expected = !test::naive_solutions(Problem::from(board)).empty();
    const auto found = find_solution(board);
    CHECK((expected ? completes(found, board) : !found));
    solvable += expected ? 1 : 0;
  }
  CHECK((solvable > 100 && solvable < 500));
}

TEST_CASE("a hidden solution is found among few free squares") {
  std::mt19937 random(3);
  for (int round = 0; round < 10; ++round) {
    const Solution hidden = random_solution(40, round).value();
    const Board board = blocked_where(
        40, [&](int row, int column) { return hidden[row] != column && random() % 100 < 82; });
    CHECK(completes(find_solution(board), board));
  }
}

TEST_CASE("the largest puzzles are completed with any number of fixed queens") {
  for (int fixed = 0; fixed <= 64; fixed += 4) {
    const Solution hidden = random_solution(64, fixed).value();
    Board board(64);
    for (int i = 0; i < fixed; ++i) board.place({i * 27 % 64, hidden[i * 27 % 64]});
    CHECK(completes(find_solution(board), board));
  }
}

TEST_CASE("a blocked region that leaves too few columns is refuted without a search") {
  const auto corner = [](int rows) {
    return blocked_where(64, [=](int row, int column) { return row < rows && column < 32; });
  };
  CHECK(has_column_for_each_row(corner(32)));
  REQUIRE(!has_column_for_each_row(corner(33)));
  CHECK(!find_solution(corner(33)));
}

TEST_CASE("a stop request cancels both searches") {
  std::stop_source source;
  source.request_stop();
  CHECK_THROWS_AS((void)find_solution(Board(30), source.get_token()), Cancelled);
  CHECK_THROWS_AS((void)random_solution(1000, 1, source.get_token()), Cancelled);
}
