#include "parallel/run/progress.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <nqueens/nqueens.hpp>
#include <thread>

using namespace nqueens;

namespace {

// A made-up run, in which every task needs the same CPU time.
struct PacedRun {
  PacedRun(int thread_count, double cpu_seconds)
      : threads(thread_count), task(cpu_seconds), pace(thread_count) {}

  // One task on each thread, which takes this many seconds by the wall clock.
  void round(double seconds) {
    now += seconds;
    ++rounds;
    for (int thread = 0; thread < threads; ++thread) pace.add(now, {seconds, task});
  }

  void go_on(double seconds, double slowdown = 1) {
    for (const double end = now + seconds; now < end;) round(task * slowdown);
  }

  [[nodiscard]] double expected_round() const { return now * pace.share_needed_again() / rounds; }

  int threads;
  double task;
  Pace pace;
  double now = 0;
  int rounds = 0;
};

}  // namespace

TEST_CASE(
    "a pause does not spoil the time left, however early it comes and however long tasks are") {
  for (const int threads : {1, 16}) {
    for (const double task : {0.01, 600.0}) {
      for (const double before : {0.0, 10.0, 5000.0}) {
        PacedRun run(threads, task);
        run.go_on(before);
        run.round(task + 3600);
        CHECK(run.expected_round() == doctest::Approx(task));
        run.go_on(5);
        CHECK(run.expected_round() == doctest::Approx(task));
      }
    }
  }
}

TEST_CASE("the time left follows a lasting change of pace within a minute") {
  PacedRun run(4, 0.05);
  run.go_on(1000);
  run.go_on(20, 3);
  CHECK(run.expected_round() == doctest::Approx(0.15));
  run.go_on(20);
  CHECK(run.expected_round() == doctest::Approx(0.05));
}

TEST_CASE("the time left follows the costs, at this run's pace") {
  Progress last;
  const ProgressSink sink = [&](const Progress& now) { last = now; };
  Reporter progress(sink, 8);
  progress.begin(Stage::counting, 1, {.tasks = 10, .cost = 100}, {.tasks = 2, .cost = 50}, 2);
  CHECK(last.fraction == 0.5);
  CHECK(last.rough_seconds_left == 25);
  CHECK(!last.seconds_left);
  const double start = last.seconds;
  std::this_thread::sleep_for(std::chrono::milliseconds(110));
  progress.finish_task(10, {});
  CHECK(last.fraction == doctest::Approx(0.6));
  CHECK(last.tasks_done == 3);
  CHECK(last.seconds_left.value() >= 3.99 * (last.seconds - start));
  CHECK(last.seconds_left.value() <= 4.01 * last.seconds);
}

TEST_CASE("a call of several stages has one fraction, which ends at 1 just once") {
  std::vector<Stage> stages;
  std::vector<double> fractions;
  const auto note = [&](const Progress& now) {
    CHECK(now.n == 12);
    if (stages.empty() || stages.back() != now.stage) stages.push_back(now.stage);
    fractions.push_back(now.fraction);
  };
  CHECK(run_count(Board(12), {.unique = true, .verify = true}, {.progress = note}).total == 1787);
  CHECK(stages == std::vector{Stage::counting, Stage::verifying, Stage::symmetric});
  CHECK(fractions.front() == 0);
  CHECK(std::ranges::is_sorted(fractions));
  CHECK(std::ranges::count(fractions, 1) == 1);
}

TEST_CASE("a listing reports its progress too, also past a skip and up to a limit") {
  for (const ListJob& job : {ListJob{}, {.skip = 300}, {.limit = 5}, {.unique = true, .skip = 9}}) {
    std::vector<double> fractions;
    const auto note = [&](const Progress& now) { fractions.push_back(now.fraction); };
    for_each_batch(Board(10), job, {}, [](auto&, auto&) { return true; }, {.progress = note});
    REQUIRE(fractions.size() >= 2);
    CHECK(fractions.front() == 0);
    CHECK(fractions.back() == 1);
    CHECK(std::ranges::is_sorted(fractions));
  }
}
