#include "nqueens/solve.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "core/bits.hpp"
#include "core/engines.hpp"
#include "core/puzzle/attempt.hpp"
#include "core/puzzle/completion.hpp"
#include "core/puzzle/matching.hpp"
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

// Whether the rows (or the columns) can each have a line of the other family, by backtracking.
bool can_match(const Grid& grid, Family guests, Family seats, int guest = 0,
               std::uint64_t taken = 0) {
  if (guest == grid.size()) return true;
  for (int other = 0; other < grid.size(); ++other) {
    const Square square = guests == Family::row ? Square{guest, other} : Square{other, guest};
    const std::uint64_t seat = std::uint64_t{1} << line_through(square, seats, grid.size());
    if (!has_bit(grid.allowed[square.row], square.column) || (taken & seat) != 0) continue;
    if (can_match(grid, guests, seats, guest + 1, taken | seat)) return true;
  }
  return false;
}

// Drops a square if some matching cannot be made with it, until no more can be dropped.
Grid narrowed_naively(Grid grid) {
  using enum Family;
  const Grid before = grid;
  for (int r = 0; r < grid.size(); ++r) {
    for (const int c : bits_of(before.allowed[r])) {
      const std::uint64_t bit = std::uint64_t{1} << c;
      Grid in_row = grid;
      in_row.allowed[r] = bit;
      Grid in_column = grid;
      for (std::uint64_t& mask : in_column.allowed) mask &= ~bit;
      in_column.allowed[r] |= bit;
      if (!can_match(in_row, row, column) || !can_match(in_row, row, rising) ||
          !can_match(in_row, row, falling) || !can_match(in_column, column, rising) ||
          !can_match(in_column, column, falling)) {
        grid.allowed[r] &= ~bit;
      }
    }
  }
  return grid.allowed == before.allowed ? grid : narrowed_naively(grid);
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
}

TEST_CASE("seeds reach every solution") {
  std::set<Solution> by_local_search;
  std::set<Solution> by_completion;
  for (int seed = 0; seed < 1500; ++seed) {
    by_local_search.insert(random_solution(7, seed).value());
    by_completion.insert(complete(Board(7), {.seed = static_cast<std::uint64_t>(seed)}).value());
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
    const Grid kept = narrowed_by_matching(grid, {});
    const bool possible = !kept.has_dead_row();
    narrowed += possible && kept.allowed != grid.allowed ? 1 : 0;
    for (const Solution& solution : test::naive_solutions(Problem::from(board))) {
      REQUIRE(possible);
      for (int row = 0; row < grid.size(); ++row) CHECK(has_bit(kept.allowed[row], solution[row]));
    }
  }
  CHECK(narrowed > 20);
}

TEST_CASE("matching drops exactly the squares that one of the five matchings cannot use") {
  std::mt19937 random(8);
  for (int round = 0; round < 300; ++round) {
    const int n = 4 + round % 5;
    const Grid grid = Grid::of_whole(blocked_where(n, [&](int, int) { return random() % n > 2; }));
    CHECK(narrowed_by_matching(grid, {}).allowed == narrowed_naively(grid).allowed);
  }
}

TEST_CASE("both attempts agree with the naive search") {
  std::mt19937 random(5);
  const std::stop_token never;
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
                                                 Patience(1ULL << 40, never));
    CHECK((expected ? completes(sure.solution, board) : sure.verdict == Verdict::impossible));
    const Finding quick =
        attempt_by_eviction(remainder, SeededRandom(round), Patience(1 << 12, never));
    if (quick.verdict == Verdict::solved) CHECK(completes(quick.solution, board));
    if (quick.verdict == Verdict::impossible) CHECK(!expected);
  }
  CHECK((solvable > 40 && solvable < 160));
}

TEST_CASE("a search of many rounds finds a solution exactly when counting does") {
  std::mt19937 random(6);
  int long_proofs = 0;
  for (int round = 0; round < 6; ++round) {
    const Board tight = blocked_where(32, [&](int row, int column) {
      return random() % 1000 < 690 || std::abs(row - column) > 16 + round % 2;
    });
    const auto completion = start_completion(tight, {});
    Finding found;
    TaskId most_tasks = 0;
    do {
      most_tasks = std::max(most_tasks, completion->task_count());
      for (TaskId task = 0; task < completion->task_count() && found.verdict == Verdict::open;
           ++task) {
        found = completion->run(task, {});
      }
    } while (found.verdict == Verdict::open && completion->next_round({}));
    if (found.verdict == Verdict::solved) {
      CHECK(completes(found.solution, tight));
    } else {
      CHECK(test::sum_of_tasks(*make_plan(Problem::from(tight), Engine::dfs)) == 0);
      long_proofs += most_tasks > 1 ? 1 : 0;
    }
  }
  CHECK(long_proofs > 0);
}

TEST_CASE("the matching for large puzzles refutes only what the other does, and most of that") {
  std::mt19937 random(7);
  int by_list = 0;
  int by_large = 0;
  for (int round = 0; round < 1500; ++round) {
    const int n = 4 + round % 12;
    Board board = blocked_where(n, [&](int, int) { return random() % n > 2; });
    if (round % 3 == 0)
      board.place({static_cast<int>(random() % n), static_cast<int>(random() % n)});
    if (round % 4 == 0) board.block_diagonal({static_cast<int>(random() % n), 1}, Slope::rising);
    const Remainder remainder(board);
    if (remainder.has_clash()) continue;
    const bool is_refuted = is_refuted_by_matching(remainder, {});
    const bool survives = survives_matching(board);
    REQUIRE(!(is_refuted && survives));
    by_list += survives ? 0 : 1;
    by_large += is_refuted ? 1 : 0;
  }
  CHECK(by_large > by_list * 2 / 3);
  CHECK(by_list < 1200);
  // Each of the five matchings can be made here, until the useless quarter is dropped.
  const Board corner = blocked_where(100, [](int r, int c) { return r < 50 && c < 50; });
  CHECK(is_refuted_by_matching(Remainder(corner), {}));
}

TEST_CASE("three rows that share two columns are refuted at any size") {
  for (const int n : {100, 2100, 30'000}) {
    Board board(n);
    for (int column = 0; column < n; ++column) {
      for (int row = n - 3; row < n && column != 0 && column != 9; ++row)
        board.block({row, column});
    }
    CHECK(!find_solution(board));
  }
}

TEST_CASE("local search gives up on what matching cannot refute, and only there") {
  // The first three rows have only three columns, and three queens never fit on such a board.
  const auto with_a_knot = [](int n) {
    Board board(n);
    for (int column = 3; column < n; ++column) {
      for (int row = 0; row < 3; ++row) board.block({row, column});
    }
    return board;
  };
  CHECK_THROWS_AS(complete(with_a_knot(2100), {.most_looks = 1 << 20}), GaveUp);
  CHECK(!complete(with_a_knot(200), {.most_looks = 1}));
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
