#include "nqueens/solve.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "core/bits.hpp"
#include "core/puzzle/attempt.hpp"
#include "core/puzzle/completion.hpp"
#include "core/puzzle/matching.hpp"
#include "core/puzzle/split_search.hpp"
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

bool survives_matching(const Board& board) {
  FreeSquares free{Remainder(board)};
  return narrow_by_matching(free, {});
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
  CHECK(survives_matching(corner(20)));
  REQUIRE(!survives_matching(corner(33)));
  CHECK(!find_solution(corner(33)));
}

TEST_CASE("too few diagonals are refuted without a search, at any size") {
  for (const int n : {24, 32, 64, 100}) {
    CAPTURE(n);
    const Board band = blocked_where(n, [&](int r, int c) { return std::abs(r - c) > n / 2 - 2; });
    const Board other_band =
        blocked_where(n, [&](int r, int c) { return std::abs(r + c - (n - 1)) > n / 2 - 2; });
    // The lower half must take the left columns, and the two quarters have n - 1 diagonals.
    const Board corner = blocked_where(n, [&](int r, int c) { return r < n / 2 && c < n / 2; });
    for (const Board& board : {band, other_band, corner}) {
      REQUIRE(!survives_matching(board));
      CHECK(!find_solution(board));
    }
  }
  Board large(100'000);
  for (int column = 1; column < large.size(); ++column) {
    large.block_diagonal({0, column}, Slope::falling);
  }
  CHECK(!find_solution(large.block_diagonal({5, 0}, Slope::falling)));
}

TEST_CASE("matching drops no square that a solution uses") {
  std::mt19937 random(4);
  int narrowed = 0;
  for (int round = 0; round < 400; ++round) {
    const Board board = blocked_where(5 + round % 7, [&](int, int) { return random() % 100 < 50; });
    const Grid grid = Grid::of_whole(board);
    FreeSquares free(grid);
    const bool possible = narrow_by_matching(free, {});
    const Grid kept = free.narrowed(grid);
    narrowed += possible && kept.allowed != grid.allowed ? 1 : 0;
    for (const Solution& solution : test::naive_solutions(Problem::from(board))) {
      REQUIRE(possible);
      for (int row = 0; row < grid.size(); ++row) CHECK(has_bit(kept.allowed[row], solution[row]));
    }
  }
  CHECK(narrowed > 20);
}

TEST_CASE("the split search and both attempts agree with the naive search") {
  std::mt19937 random(5);
  const std::function<bool()> always = [] { return true; };
  int solvable = 0;
  for (int round = 0; round < 200; ++round) {
    const Board board = blocked_where(6 + round % 9, [&](int, int) { return random() % 100 < 55; });
    const bool expected = !test::naive_solutions(Problem::from(board)).empty();
    solvable += expected ? 1 : 0;
    const Remainder remainder(board);
    const FreeSquares free(remainder);
    using enum Family;
    const SquaresByLine by_line(free, std::array{row, column, rising, falling});
    const Finding sure = attempt_by_backtracking(remainder, free, by_line, SeededRandom(round),
                                                 Patience(1ULL << 40, always));
    CHECK((expected ? completes(sure.solution, board) : sure.verdict == Verdict::impossible));
    const Finding quick =
        attempt_by_eviction(remainder, SeededRandom(round), Patience(1 << 12, always));
    if (quick.verdict == Verdict::solved) CHECK(completes(quick.solution, board));
    if (quick.verdict == Verdict::impossible) CHECK(!expected);

    const Grid grid = Grid::of_whole(board);
    const SafeSquares safe(grid);
    SplitSearch split(GridSearch(grid, safe), round, 2);  // so short that parts are split
    Verdict verdict = Verdict::open;
    for (; verdict == Verdict::open; verdict = split.take_stock()) split.advance_a_part();
    CHECK((expected ? completes(split.choices(), board) : verdict == Verdict::impossible));
  }
  CHECK((solvable > 40 && solvable < 160));
}

TEST_CASE("large puzzles are completed with few empty rows or many") {
  for (const int n : {65, 300, 20'000}) {
    for (const int empty : {0, 1, 10, 64, 65, n / 2, n - 1}) {
      CAPTURE(n);
      CAPTURE(empty);
      const Board board = test::with_empty_rows(n, empty, 1);
      CHECK(completes(find_solution(board), board));
    }
  }
}

TEST_CASE("a large puzzle with a clash or a dead row is proved impossible") {
  Board board = test::with_empty_rows(5000, 2, 1);
  const Remainder rest(board);
  const int row = rest.rows()[0];
  CHECK(!find_solution(Board(board).place({row, board.queens()[0].column})));
  for (const int column : rest.columns()) board.block({row, column});
  CHECK(!find_solution(board));
}

TEST_CASE("a stop request cancels both searches") {
  std::stop_source source;
  source.request_stop();
  CHECK_THROWS_AS((void)find_solution(Board(30), source.get_token()), Cancelled);
  CHECK_THROWS_AS((void)random_solution(1000, 1, source.get_token()), Cancelled);
}
