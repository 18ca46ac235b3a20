#include "core/engines.hpp"

#include <doctest/doctest.h>

#include "core/dfs/plan.hpp"
#include "core/join/engine.hpp"
#include "core/published.hpp"
#include "core/simd/self_check.hpp"
#include "nqueens/solve.hpp"
#include "tests/support/boards.hpp"

using namespace nqueens;

namespace {

// FNV-1a over every task's piece, in order.
std::uint64_t layout_signature(const Plan& plan) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (TaskId task = 0; task < plan.task_count(); ++task) {
    for (const std::uint32_t number : plan.piece(task)) hash = (hash ^ number) * 0x100000001B3;
  }
  return hash;
}

struct FrozenValue {
  Engine engine;
  int version, n;
  TaskId task;
  std::uint64_t value;
};

void check_frozen_values(std::initializer_list<FrozenValue> values) {
  for (const FrozenValue& frozen : values) {
    CAPTURE(frozen.n);
    const auto plan =
        make_plan(Problem::plain(frozen.n), frozen.engine, {.version = frozen.version});
    CHECK(plan->make_worker({})->run(frozen.task, {}) == frozen.value);
    CHECK(plan->make_worker({.second_opinion = true})->run(frozen.task, {}) == frozen.value);
  }
}

}  // namespace

TEST_CASE("join gives the published counts on every target") {
  for (const Simd simd : Simd::available()) {
    for (const int n : {8, 1, 2, 3, 4, 5, 0, 6, 7, 9, 10, 11, 12, 13, 14, 15}) {
      CAPTURE(simd.name);
      CAPTURE(n);
      CHECK(test::sum_of_tasks(*make_plan(Problem::plain(n), Engine::join), {.simd = simd}) ==
            published_total(n).value().value);
    }
  }
}

TEST_CASE("the engines agree on boards with blocked squares and fixed queens") {
  std::mt19937 random(5);
  int solvable = 0;
  for (int round = 0; round < 90; ++round) {
    const int n = 1 + round % 15;
    Problem problem = test::random_problem(n, round % 4 * 10, random);
    if (round % 2 == 0)
      problem.place({static_cast<int>(random() % n), static_cast<int>(random() % n)});
    const Count expected = test::sum_of_tasks(*make_plan(problem, Engine::dfs));
    solvable += expected > 0 ? 1 : 0;
    const auto plan = make_plan(problem, Engine::join);
    for (const Simd simd : Simd::available()) {
      CAPTURE(round);
      CAPTURE(simd.name);
      CHECK(test::sum_of_tasks(*plan, {.simd = simd}) == expected);
    }
  }
  CHECK(solvable > 40);
}

TEST_CASE("the engines agree on large boards with half their queens fixed") {
  for (const int n : {21, 26, 29, 31, 32}) {
    const Solution solution = random_solution(n, 7).value();
    Problem problem = Problem::plain(n);
    for (int row = 0; row < n; ++row) {
      if (row % 2 == 0 || row > 26) problem.place({row, solution[row]});
    }
    const Count expected = test::sum_of_tasks(*make_plan(problem, Engine::dfs));
    CAPTURE(n);
    CHECK(expected > 0);
    CHECK(test::sum_of_tasks(*make_plan(problem, Engine::join)) == expected);
  }
}

TEST_CASE("auto chooses by the board") {
  const auto chosen = [](const Problem& problem) {
    return make_plan(problem, Engine::automatic)->engine();
  };
  CHECK(chosen(Problem::plain(8)) == Engine::dfs);
  CHECK(chosen(Problem::plain(20)) == Engine::join);
  CHECK(chosen(Problem::from(Board(20).place({3, 4}))) == Engine::join);

  const Solution solution = random_solution(30, 1).value();
  Problem nearly_full = Problem::plain(30);
  for (int row = 8; row < 30; ++row) nearly_full.place({row, solution[row]});
  CHECK(chosen(nearly_full) == Engine::dfs);
  CHECK_THROWS_AS(make_plan(nearly_full, static_cast<Engine>(3)), std::invalid_argument);
}

// Checkpoints store task numbers and values. If this fails, the change needs a new plan version,
// and the old version must stay for the files that use it.
TEST_CASE("each version of each plan keeps its tasks" * doctest::test_suite("slow")) {
  struct Frozen {
    Engine engine;
    int n;
    TaskId tasks;
    std::uint64_t layout;
    int version = 1;
  };
  for (const Frozen& frozen : std::initializer_list<Frozen>{
           {Engine::dfs, 12, 99, 0x3D5ED363285285EF},
           {Engine::dfs, 17, 18815, 0x148033B48CCD41F0},
           {Engine::dfs, 21, 621533, 0x5AE0CD4697028435},
           {Engine::join, 15, 112, 0x2E04149496909D7F},
           {Engine::join, 20, 3908, 0xD8D271DF86B6A5F3},
           {Engine::join, 21, 8667, 0x29FF227A1F6EE422},
           {Engine::join, 24, 28355, 0xA493D8FA5A055D80},
           {Engine::join, 29, 549822, 0xFCFDE3E22E3555D4},
           {Engine::join, 14, 7, 0x6BE25A8DFFE5F47C, 2},
           {Engine::join, 22, 4572, 0x68DCDE75FB4E83DD, 2},
           {Engine::join, 24, 3940, 0xBFF2D56FA636C197, 2},
           {Engine::join, 26, 7423, 0xF463CB5F9D67B291, 2},
           {Engine::join, 28, 42646, 0x38153BEE037A6668, 2},
           {Engine::join, 30, 267087, 0x7149D6BFDFA3BDFC, 2},
           {Engine::join, 32, 927429, 0x0AEEC0DCCD9C6D6B, 2},
       }) {
    CAPTURE(frozen.n);
    const auto plan =
        make_plan(Problem::plain(frozen.n), frozen.engine, {.version = frozen.version});
    CHECK(plan->version() == frozen.version);
    REQUIRE(plan->task_count() == frozen.tasks);
    CHECK(layout_signature(*plan) == frozen.layout);
  }
}

// Each is reached by the usual route and as a second opinion, which shares and folds no table.
// Plain backtracking gives the same values from n = 23 to 30, in up to a minute each, with:
//
//     nqueens count N --shard TASK/10000000 --simd scalar --checkpoint FILE
TEST_CASE("each version of each plan keeps its tasks' values" * doctest::test_suite("slow")) {
  check_frozen_values({
      {Engine::dfs, 1, 12, 49, 80},
      {Engine::dfs, 1, 17, 9407, 864},
      {Engine::dfs, 1, 21, 310766, 54296},
      {Engine::join, 1, 15, 56, 5076},
      {Engine::join, 1, 20, 1954, 3438956},
      {Engine::join, 1, 21, 4333, 63374820},
      {Engine::join, 1, 23, 17138, 344094620},
      {Engine::join, 1, 25, 204105, 37808512},
      {Engine::join, 2, 14, 3, 776},
      {Engine::join, 2, 22, 2286, 292132280},
      {Engine::join, 2, 24, 3905, 827776},
      {Engine::join, 2, 26, 7065, 1495266},
  });
}

// Too slow under a sanitizer or an emulator. CTest runs it elsewhere.
TEST_CASE("the largest boards keep their tasks' values" * doctest::skip()) {
  check_frozen_values({
      {Engine::join, 1, 27, 425238, 56149756},
      {Engine::join, 2, 28, 42449, 7901024},
      {Engine::join, 1, 29, 547650, 122098200},
      {Engine::join, 2, 30, 267067, 312035294},
  });
}

TEST_CASE("a second opinion gives each task the same value") {
  for (const Engine engine : {Engine::dfs, Engine::join}) {
    const auto plan = make_plan(Problem::from(Board(13).block({2, 5})), engine);
    const auto first = plan->make_worker({});
    const auto second = plan->make_worker({.second_opinion = true});
    for (TaskId task = 0; task < plan->task_count(); ++task) {
      REQUIRE(first->run(task, {}) == second->run(task, {}));
    }
  }
}

TEST_CASE("planning ends on request") {
  std::stop_source source;
  source.request_stop();
  for (const int n : {31, 32}) {
    CHECK_THROWS_AS(dfs::make_plan(Problem::plain(n), {.stop = source.get_token()}), Cancelled);
    CHECK_THROWS_AS(join::make_plan(Problem::plain(n), {.stop = source.get_token()}), Cancelled);
  }
}

TEST_CASE("a kernel that fails its self-check is refused every time") {
  constexpr Simd pretend{"pretend", 1};
  SelfCheck failing("test", [](Simd) { return false; });
  CHECK_THROWS_AS(failing.require(pretend), VerificationError);
  CHECK_THROWS_AS(failing.require(pretend), VerificationError);
  CHECK_NOTHROW(failing.require(Simd::scalar()));
  CHECK_NOTHROW(SelfCheck("test", [](Simd) { return true; }).require(pretend));
}
