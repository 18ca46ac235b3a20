#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <nqueens/nqueens.hpp>
#include <nqueens/room.hpp>
#include <sstream>

#include "tests/support/boards.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace nqueens;

namespace {

using Boards = std::vector<std::vector<std::string>>;

Visitor keep_in(std::vector<Solution>& kept, std::size_t limit = SIZE_MAX) {
  return [&kept, limit](const Solution& solution) {
    kept.push_back(solution);
    return kept.size() < limit;
  };
}

bool go_on(const Solution& /*solution*/) { return true; }

}  // namespace

TEST_CASE("no state is kept between counts, on any engine") {
  for (const Engine engine : {Engine::automatic, Engine::dfs, Engine::join}) {
    std::vector<Count> totals;
    for (const int n : {8, 1, 2, 3, 4, 5, 0}) totals.push_back(count(n, {.engine = engine}));
    CHECK(totals == std::vector<Count>{92, 1, 0, 0, 2, 10, 1});
    CHECK(count_classes(8, {.engine = engine}) == 12);
  }
}

TEST_CASE("a total compares with integers and prints") {
  const Count total = count(10);
  CHECK(total > -1);
  CHECK(725U > total);
  CHECK(to_string(total) == "724");
  CHECK((std::ostringstream() << total).str() == "724");
}

TEST_CASE("a puzzle is counted and listed as the naive search does") {
  const Board board = Board(9).place({4, 3}).block({0, 0}).block({8, 5});
  const std::vector<Solution> expected = test::naive_solutions(Problem::from(board));
  REQUIRE(!expected.empty());
  CHECK(count(board) == expected.size());
  std::vector<Solution> listed;
  CHECK(for_each_solution(board, keep_in(listed)) == expected.size());
  CHECK(listed == expected);
}

TEST_CASE("listing is in order on any number of threads, and ends when the visitor says so") {
  const std::vector<Solution> expected = test::naive_solutions(Problem::plain(10));
  for (const int threads : {0, 1, 2, 8}) {
    std::vector<Solution> listed;
    for_each_solution(10, keep_in(listed), {.threads = threads});
    CHECK(listed == expected);
    listed.clear();
    CHECK(for_each_solution(20, keep_in(listed, 3), {.threads = threads}) == 3);
    CHECK(listed.size() == 3);
    CHECK(for_each_class(10, go_on, {.threads = threads}) == 92);
  }
}

TEST_CASE("a visitor that returns nothing gets every solution") {
  int visited = 0;
  CHECK(for_each_solution(8, [&](const Solution&) { ++visited; }) == 92);
  CHECK(for_each_class(8, [&](const auto&) { ++visited; }) == 12);
  CHECK(visited == 104);
}

TEST_CASE("one set of options serves a count and a listing") {
  const test::ScratchFolder folder;
  const Options options{
      .threads = 2, .engine = Engine::join, .checkpoint = folder.path() / "file", .simd = "scalar"};
  CHECK(for_each_solution(8, go_on, options) == count(8, options));
}

TEST_CASE("the version macros are those of the library") {
  CHECK(version() == std::to_string(NQUEENS_VERSION_MAJOR) + "." +
                         std::to_string(NQUEENS_VERSION_MINOR) + "." +
                         std::to_string(NQUEENS_VERSION_PATCH));
}

TEST_CASE("solve_n_queens gives the classic boards") {
  CHECK(solve_n_queens(4) ==
        Boards{{".Q..", "...Q", "Q...", "..Q."}, {"..Q.", "Q...", "...Q", ".Q.."}});
  CHECK(solve_n_queens(0) == Boards(1));
  CHECK(solve_n_queens(1) == Boards(1, {"Q"}));
  CHECK(solve_n_queens(2).empty());
  CHECK(solve_n_queens(3).empty());
  CHECK(solve_n_queens(11, {.threads = 2}).size() == 2680);
}

TEST_CASE("solve_n_queens refuses boards that cannot fit, and names the streaming call") {
  for (const int n : {22, 27, 29, 30, 32}) {
    CHECK_THROWS_WITH_AS(std::ignore = solve_n_queens(n), doctest::Contains("for_each_solution"),
                         ResourceError);
  }
}

TEST_CASE("the room to expect is the count, and never wraps") {
  for (int n = 0; n <= 12; ++n) CHECK(count(n) == solutions_to_expect(n));
  for (int n = 29; n <= 32; ++n) CHECK(solutions_to_expect(n) == UINT64_MAX);
  CHECK_THROWS_AS(std::ignore = solutions_to_expect(33), std::invalid_argument);
}

TEST_CASE("a bad argument throws and leaves the library usable") {
  for (const int n : {-1, 33, INT32_MIN, INT32_MAX}) {
    CHECK_THROWS_AS(count(n), std::invalid_argument);
    CHECK_THROWS_AS(count_classes(n), std::invalid_argument);
    CHECK_THROWS_AS(for_each_solution(n, go_on), std::invalid_argument);
    CHECK_THROWS_AS(for_each_class(n, go_on), std::invalid_argument);
    CHECK_THROWS_AS(std::ignore = solve_n_queens(n), std::invalid_argument);
  }
  CHECK_THROWS_AS(count(Board(33)), std::invalid_argument);
  CHECK_THROWS_AS(count(8, {.threads = -1}), std::invalid_argument);
  CHECK_THROWS_AS(count(8, {.engine = static_cast<Engine>(7)}), std::invalid_argument);
  CHECK_THROWS_AS(for_each_solution(8, go_on, {.threads = 1'000'000}), std::invalid_argument);
  CHECK_THROWS_AS(for_each_solution(8, nullptr), std::invalid_argument);
  void (*const no_function)(const Solution&) = nullptr;
  CHECK_THROWS_AS(for_each_solution(8, no_function), std::invalid_argument);
  CHECK_THROWS_AS(count(20, {.memory = 1}), ResourceError);
  CHECK(count(8) == 92);
}

TEST_CASE("a stop request throws rather than give a part") {
  std::stop_source source;
  std::size_t visited = 0;
  const auto stop_at_once = [&](const Solution&) { return ++visited, source.request_stop(), true; };
  CHECK_THROWS_AS(for_each_solution(12, stop_at_once, {.stop = source.get_token()}), Cancelled);
  CHECK(visited == 1);
  CHECK_THROWS_AS(count(12, {.stop = source.get_token()}), Cancelled);
  CHECK_THROWS_AS(count_classes(12, {.stop = source.get_token()}), Cancelled);
  CHECK_THROWS_AS(std::ignore = solve_n_queens(8, {.stop = source.get_token()}), Cancelled);
}

TEST_CASE("progress runs from 0 to 1 and never goes back") {
  std::vector<double> fractions;
  const auto note = [&](const Progress& now) { fractions.push_back(now.fraction); };
  CHECK(count_classes(13, {.progress = note}) == 9233);
  REQUIRE(fractions.size() >= 2);
  CHECK(fractions.front() == 0);
  CHECK(fractions.back() == 1);
  CHECK(std::ranges::is_sorted(fractions));
}

TEST_CASE("a checkpoint is resumed, its damage is reported, and another problem's is refused") {
  const test::ScratchFolder folder;
  Options options{.checkpoint = folder.path() / "12.jsonl"};
  CHECK(count(12, options) == 14200);
  CHECK_THROWS_AS(count(11, options), std::invalid_argument);

  std::ofstream(options.checkpoint, std::ios::app) << "damage\nmore damage\n";
  std::string notices;
  double first_fraction = -1;
  options.notice = [&](std::string_view message) { notices += message; };
  options.progress = [&](const Progress& now) {
    if (first_fraction < 0) first_fraction = now.fraction;
  };
  CHECK(count(12, options) == 14200);
  CHECK(first_fraction == 1);
  CHECK(notices.find("12.jsonl") != std::string::npos);
}
