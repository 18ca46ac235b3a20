// Counting and listing puzzles: the walk, the plans that a survey chooses from, and the lazy range.
#include <doctest/doctest.h>

#include <algorithm>
#include <ranges>
#include <stdexcept>

#include "core/engines.hpp"
#include "core/puzzle/ordered.hpp"
#include "core/puzzle/walk.hpp"
#include "nqueens/listing.hpp"
#include "nqueens/solve.hpp"
#include "tests/support/boards.hpp"

using namespace nqueens;

namespace {

// Runs the walk to its end, and splits off a new one whenever it can.
template <class Rule>
std::vector<Solution> found_by_splitting(const Grid& grid, const Rule& rule) {
  const GridTree tree(grid);
  std::vector<GridWalk<Rule>> walks{GridWalk<Rule>(tree, grid, rule)};
  std::vector<Solution> found;
  while (!walks.empty()) {
    GridWalk<Rule>& walk = walks.back();
    const Verdict verdict = walk.advance(3);
    if (verdict == Verdict::solved)
      found.emplace_back(walk.solution().begin(), walk.solution().end());
    if (verdict == Verdict::impossible) {
      walks.pop_back();
    } else if (walk.share_to_spare() > 0) {
      walks.push_back(walk.split());
    }
  }
  std::ranges::sort(found);
  return found;
}

// FNV-1a over every task's piece and value, in order.
std::uint64_t signature_with_values(const Plan& plan) {
  std::uint64_t hash = 0xCBF29CE484222325;
  const auto add = [&](std::uint64_t number) { hash = (hash ^ number) * 0x100000001B3; };
  const auto worker = plan.make_worker({});
  for (TaskId task = 0; task < plan.task_count(); ++task) {
    for (const std::uint32_t number : plan.piece(task)) add(number);
    add(worker->run(task, {}).low());
  }
  return hash;
}

// The solutions that docs/plans.md says a piece stands for.
Count value_by_definition(const Board& board, int version, const Piece& piece) {
  const auto at = [&](std::size_t i) { return static_cast<int>(piece[i]); };
  const int last = board.size() - 1;
  Board part = board;
  for (int line = 0; version == 2 && line + 1 < std::ssize(piece); ++line) {
    const int from_side = at(0) % 2 == 0 ? line : last - line;
    part.place(at(0) < 2 ? Square{from_side, at(line + 1)} : Square{at(line + 1), from_side});
  }
  for (std::size_t i = 0; version == 3 && i < piece.size(); i += 2) part.place({at(i), at(i + 1)});
  return test::sum_of_tasks(*make_plan(Problem::from(part), Engine::dfs, {.version = 1}));
}

}  // namespace

TEST_CASE("under either rule, walks that are paused and split meet each solution once") {
  std::mt19937 random(1);
  for (int round = 0; round < 150; ++round) {
    const Problem problem = test::random_problem(round % 11, round % 5 * 10, random);
    const std::vector<Solution> expected = test::naive_solutions(problem);
    const Grid grid = Grid::of(problem);
    REQUIRE(found_by_splitting(grid, FewestSquares()) == expected);
    REQUIRE(found_by_splitting(grid, LearningRule{SeededRandom(round)}) == expected);
    CHECK(estimate_walk(GridTree(grid), grid, 10'000).solutions == expected.size());
  }
}

TEST_CASE("all three dfs plans give a puzzle one total, from every side") {
  std::mt19937 random(2);
  int solvable = 0;
  for (unsigned round = 0; round < 48; ++round) {
    const int n = 14 + static_cast<int>(round) % 5;
    const Problem problem =
        round % 3 == 0 ? Problem::from(test::turned(test::ramp(n, 9, round), round / 3 % 8))
                       : test::random_problem(n, 50 + round % 4 * 6, random);
    const Count expected = test::sum_of_tasks(*make_plan(problem, Engine::dfs, {.version = 1}));
    solvable += expected > 0 ? 1 : 0;
    for (const int version : {2, 3}) {
      const auto plan = make_plan(problem, Engine::dfs, {.version = version});
      CHECK(plan->version() == version);
      CHECK(test::sum_of_tasks(*plan) == expected);
      CHECK(test::sum_of_tasks(*plan, {.second_opinion = true}) == expected);
    }
  }
  CHECK((solvable > 20 && solvable < 48));
}

// Checkpoints store task numbers and values, and shards must choose alike. If this fails, the
// change needs a new plan version, and the old version must stay for the files that use it.
TEST_CASE("each puzzle keeps its plan, with its tasks and their values") {
  struct Frozen {
    Problem problem;
    int version;
    TaskId tasks;
    std::uint64_t signature;
  };
  std::mt19937 random(1);
  for (const Frozen& frozen : std::initializer_list<Frozen>{
           {Problem::from(Board(13).block({2, 5})), 1, 132, 14993991429791266229U},
           {Problem::from(Board(15).place({13, 4})), 2, 12, 11597613413604737628U},
           {Problem::from(test::turned(test::ramp(20, 13, 1), 1)), 2, 3, 7710810349825847687U},
           {Problem::from(test::ramp(32, 13, 1)), 2, 7, 18092885940290171390U},
           {test::random_problem(32, 76, random), 3, 418, 17344641941227955846U},
           {Problem::from(test::with_empty_rows(200, 25, 2)), 3, 127, 16651355456663988507U},
       }) {
    CAPTURE(frozen.problem.n);
    const auto plan = make_plan(frozen.problem, Engine::dfs);
    CHECK(plan->version() == frozen.version);
    CHECK(plan->task_count() == frozen.tasks);
    CHECK(signature_with_values(*plan) == frozen.signature);
  }
}

TEST_CASE("a piece of a puzzle's plan means what the manual says") {
  for (const unsigned symmetry : {0U, 2U, 1U, 5U}) {
    const Board board = test::turned(test::ramp(18, 13, 2), symmetry);
    for (const int version : {2, 3}) {
      const auto plan = make_plan(Problem::from(board), Engine::dfs, {.version = version});
      const auto worker = plan->make_worker({});
      REQUIRE(plan->task_count() > 1);
      for (TaskId task = 0; task < plan->task_count(); task += 1 + plan->task_count() / 4) {
        CHECK(worker->run(task, {}) == value_by_definition(board, version, plan->piece(task)));
      }
    }
  }
}

TEST_CASE("a board has only the plans that are defined for it") {
  const Problem large = Problem::from(test::with_empty_rows(40, 10, 1));
  CHECK_THROWS_AS(make_plan(large, Engine::join), std::invalid_argument);
  for (const int version : {1, 2, 4}) {
    CHECK_THROWS_AS(make_plan(large, Engine::dfs, {.version = version}), std::invalid_argument);
  }
  CHECK_THROWS_AS(make_plan(Problem::plain(16), Engine::dfs, {.version = 2}),
                  std::invalid_argument);
}

TEST_CASE("a head with too many solutions for a batch is refused, and its parts follow in order") {
  const Problem problem = Problem::from(test::with_empty_rows(200, 26, 2));
  Heads heads(problem, {});
  while (heads.next({})) {
  }
  HeadSearch search(heads, Simd::best());
  const Grid whole = Grid::of(problem);
  REQUIRE(!search.solutions(whole, false, {}));
  heads.split(whole);
  Count listed;
  Solution last;
  while (const std::optional<Head> head = heads.next({})) {
    const Batch batch = search.solutions(*head, false, {}).value();
    listed += batch.size;
    if (batch.size == 0) continue;
    CHECK(std::ranges::lexicographical_compare(last, batch[0]));
    last.assign(batch[batch.size - 1].begin(), batch[batch.size - 1].end());
  }
  CHECK(listed == test::sum_of_tasks(*make_plan(problem, Engine::dfs)));
}

static_assert(std::ranges::view<Solutions> && std::ranges::input_range<const Solutions>);

TEST_CASE("the lazy range gives the naive list, each time that it is read") {
  for (int n = 0; n <= 9; ++n) {
    const Solutions all = solutions(n);
    CHECK(std::ranges::equal(all, test::naive_solutions(Problem::plain(n))));
    CHECK(std::ranges::equal(all, test::naive_solutions(Problem::plain(n))));
  }
  const Board board = test::turned(test::ramp(20, 9, 3), 2);
  CHECK(std::ranges::equal(solutions(board), test::naive_solutions(Problem::from(board))));
  CHECK_THROWS_AS((void)solutions(33), std::invalid_argument);
}

TEST_CASE("the lazy range searches only as far as it is read") {
  std::vector<Solution> first;
  for (const Solution& each : solutions(24) | std::views::take(3)) first.push_back(each);
  REQUIRE(first.size() == 3);
  CHECK(first[0] == Solution{0,  2,  4, 1,  3, 8, 10, 13, 17, 21, 18, 22,
                             19, 23, 9, 20, 5, 7, 11, 15, 12, 6,  16, 14});
  CHECK((first[0] < first[1] && first[1] < first[2] && is_solution(first[2])));

  std::stop_source source;
  auto at = solutions(24, source.get_token()).begin();
  CHECK(*++ ++at == first[2]);
  source.request_stop();
  CHECK_THROWS_AS((void)*++at, Cancelled);
}
