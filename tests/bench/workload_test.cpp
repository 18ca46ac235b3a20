#include "bench/scaling/workload.hpp"

#include <doctest/doctest.h>
#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <utility>
#include <vector>

#include "bench/scaling/measure.hpp"
#include "bench/scaling/schedule.hpp"
#include "bench/scaling/scores.hpp"

namespace nqueens::scaling {
namespace {

// Any change to the tasks, or to their order, changes it.
std::uint64_t fingerprint_of(const Plan& plan) {
  std::uint64_t print = 0;
  for (TaskId task = 0; task < plan.task_count(); ++task) {
    for (const std::uint32_t number : plan.piece(task)) print = print * 1'000'003 + number + 1;
  }
  return print;
}

// Saved reports are compared by these names. Other tasks need another version, never a new number
// in this table.
TEST_CASE("a workload's name stands for the same tasks in every release") {
  const std::vector<std::pair<std::string, std::uint64_t>> released{
      {"dfs-17-v1", 4628635060086932106U},
      {"dfs-19-v1", 12271690157447149841U},
      {"join-19-v1", 16398717346806285560U},
      {"join-20-v1", 10302213104526554184U},
      {"join-20-v2", 15217136285917417130U}};
  for (const auto& [name, print] : released) {
    const Workload workload = make_workload(parse_workload_name(name), Simd::best(), 1);
    CHECK(workload.name() == name);
    CHECK(fingerprint_of(*workload.new_plan()) == print);
  }
  CHECK(make_workload({Engine::join, 22}, Simd::best(), 1).name() == "join-22-v1");
}

TEST_CASE("a workload needs a published total, and says why it has fewer threads") {
  const Workload workload = make_workload({Engine::dfs, 9}, Simd::best(), 1);
  CHECK(timed_count(workload, 1, {}).threads_ran == 1);
  CHECK(workload.shortfall == "");
  CHECK_THROWS_AS(make_workload({Engine::dfs, 32}, Simd::best(), 1), std::invalid_argument);
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 3);
  const Workload limited = make_workload({Engine::dfs, 9}, Simd::best(), 4000);
  CHECK(limited.most_threads == 3);
  CHECK(limited.shortfall != "");
  CHECK(limited_to({1, 2, 4, 4000}, 3) == std::vector{1, 2, 3});
  CHECK(limited_to({1, 2}, 3) == std::vector{1, 2});
}

TEST_CASE("on any machine, the default table fits its time and has a curve to draw") {
  for (const Engine engine : {Engine::dfs, Engine::join}) {
    for (int cores = 1; cores <= 1024; cores += 1 + cores / 16) {
      for (const int per_core : {1, 2, 4}) {
        for (const double slowness : {0.5, 1.0, 2.0, 10.0, 100.0}) {
          const Capacity capacity{cores, cores * per_core};
          const DefaultRun run = default_run(engine, capacity, slowness);
          const auto seconds = [&](int threads) {
            return slowness * reference_seconds(engine, run.n) / capacity.speedup(threads);
          };
          double round = 0;
          for (const int threads : run.thread_counts) round += seconds(threads);
          REQUIRE(std::ssize(run.thread_counts) >= std::min(cores, 3));
          REQUIRE(run.thread_counts.back() == capacity.available_threads);
          REQUIRE(3 * round <= default_rounds.seconds);
          if (cores >= 12 && slowness >= 1) REQUIRE(seconds(capacity.available_threads) >= 0.25);
        }
      }
    }
  }
}

// As with the names above, other tasks need another name.
TEST_CASE("a score's name stands for the same tasks in every release") {
  const auto described = [](Engine engine) {
    const ScoreWorkload& workload = score_workload(engine);
    std::ostringstream text;
    text << workload.name << ": " << workload.values.size() << " tasks of " << workload.board.name()
         << " from " << workload.first << " by " << workload.step << ", 1/"
         << workload.passes_in_a_count;
    return text.str();
  };
  CHECK(described(Engine::dfs) == "dfs-score-1: 8 tasks of dfs-20-v1 from 2194 by 7, 1/2400");
  CHECK(described(Engine::join) == "join-score-1: 36 tasks of join-22-v2 from 122 by 127, 1/127");
}

TEST_CASE("the tasks of each score give their listed values") {
  for (const Engine engine : {Engine::dfs, Engine::join}) {
    const ScoreWorkload& workload = score_workload(engine);
    const Workload board = make_workload(workload.board, Simd::best(), 1);
    const std::unique_ptr<Plan> plan = board.new_plan();
    const std::unique_ptr<Worker> worker = plan->make_worker(board.worker);
    TaskId task = workload.first;
    for (const std::uint64_t value : workload.values) {
      CHECK(worker->run(task, {}) == value);
      task += workload.step;
    }
  }
}

TEST_CASE("a small machine, or a small share of a large one, keeps the usual board") {
  for (const Capacity capacity : {Capacity{1, 1}, {8, 16}, {0, 8}, {128, 4}}) {
    const DefaultRun run = default_run(Engine::dfs, capacity);
    CHECK(run.n == 17);
    CHECK(run.thread_counts == default_thread_counts(capacity.cores, capacity.available_threads));
    CHECK(default_run(Engine::join, capacity).n == 20);
  }
}

}  // namespace
}  // namespace nqueens::scaling
