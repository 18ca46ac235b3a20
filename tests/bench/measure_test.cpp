#include "bench/scaling/measure.hpp"

#include <doctest/doctest.h>
#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "bench/scaling/scores.hpp"
#include "bench/scaling/stress.hpp"

namespace nqueens::scaling {
namespace {

constexpr TaskId tasks = 20;

struct Bookkeeping {
  std::atomic<int> plans{0};
  std::atomic<int> tasks_run{0};
  std::chrono::microseconds nap{50};  // of each task
  int faulty_run = -1;                // of all the task runs, the one that is out by one
};

// Every task is worth 1.
class OnesPlan final : public Plan {
 public:
  explicit OnesPlan(Bookkeeping& books) : Plan(Problem::plain(0)), books_(books) { ++books.plans; }

  [[nodiscard]] Engine engine() const override { return Engine::dfs; }
  [[nodiscard]] int version() const override { return 1; }
  [[nodiscard]] TaskId task_count() const override { return tasks; }
  [[nodiscard]] Piece piece(TaskId task) const override { return {task}; }
  [[nodiscard]] double cost(TaskId /*task*/) const override { return 1; }
  [[nodiscard]] double total_cost() const override { return tasks; }
  [[nodiscard]] MemoryNeed memory() const override { return {1, 1}; }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(
      const WorkerSettings& /*settings*/) const override {
    return std::make_unique<OnesWorker>(books_);
  }

 private:
  struct OnesWorker final : Worker {
    explicit OnesWorker(Bookkeeping& shared) : books(shared) {}

    Count run(TaskId /*task*/, const std::stop_token& /*stop*/) override {
      std::this_thread::sleep_for(books.nap);
      return books.tasks_run++ == books.faulty_run ? 2 : 1;
    }

    Bookkeeping& books;
  };

  Bookkeeping& books_;
};

Workload ones(Bookkeeping& books) {
  Workload workload;
  workload.tasks = tasks;
  workload.solutions = tasks;
  workload.new_plan = [&books] { return std::make_unique<OnesPlan>(books); };
  return workload;
}

struct RecordingPinner final : Pinner {
  void pin(int position) const override {
    const std::scoped_lock lock(mutex);
    positions.insert(position);
    pinned.insert(std::this_thread::get_id());
  }

  void release() const noexcept override {
    const std::scoped_lock lock(mutex);
    released.insert(std::this_thread::get_id());
  }

  mutable std::mutex mutex;
  mutable std::set<int> positions;
  mutable std::set<std::thread::id> pinned, released;
};

tbb::global_control allow(int threads) {
  return {tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads)};
}

TEST_CASE("each sample is the whole work on a new plan, after one warm-up") {
  const tbb::global_control limit = allow(3);
  Bookkeeping books;
  std::vector<double> progress;
  std::vector<double> forecasts;
  const Scaling table = measure_scaling(
      ones(books), {{1, 3}, {4}, {2, 2}}, {}, [&](double done) { progress.push_back(done); },
      [&](double seconds) { forecasts.push_back(seconds); });
  const std::vector<Series>& all = table.series;
  CHECK(table.complete);
  CHECK(table.timeline.size() == 3);
  int in_timeline = 0;
  for (const std::vector<Block>& blocks : table.timeline) {
    for (const Block& block : blocks) in_timeline += block.tasks;
  }
  CHECK(in_timeline == tasks);
  REQUIRE(all.size() == 2);
  for (const Series& series : all) {
    CHECK(series.samples.size() == 4);
    for (const Sample& sample : series.samples) {
      CHECK(sample.threads_ran == series.threads);
      CHECK(sample.busy_seconds > 0);
      CHECK(sample.busy_seconds <= series.threads * sample.seconds);
    }
  }
  CHECK(books.tasks_run == 9 * tasks);
  CHECK(books.plans >= 9);
  // Twenty sleeps of 50 us on three threads, and the rounds are twelve times that run's work.
  REQUIRE(forecasts.size() == 1);
  CHECK(forecasts[0] >= 12 * 7 * 50e-6);
  CHECK(std::ranges::is_sorted(progress));
  CHECK(progress.back() == doctest::Approx(1));
}

TEST_CASE("a wrong answer in any run ends the measurement") {
  for (const int run : {0, 1, 2, 3}) {
    Bookkeeping books;
    books.faulty_run = run * tasks + 7;
    CHECK_THROWS_AS(measure_scaling(ones(books), {{1}, {3}, {}}, {}, [](double) {}),
                    VerificationError);
  }
}

TEST_CASE("a stop request gives no sample") {
  Bookkeeping books;
  std::stop_source stop;
  CHECK_THROWS_AS(timed_count(ones(books), 1, {nullptr, stop.get_token()},
                              [&](const TaskResult&, double) { stop.request_stop(); }),
                  Cancelled);
}

TEST_CASE("a stop request keeps the rounds that had finished, and no part of the next") {
  for (const int runs : {0, 1, 2, 3, 4, 5}) {  // before the stop, with the untimed one
    Bookkeeping books;
    std::stop_source stop;
    const auto watch = [&](double) {
      if (books.tasks_run > runs * static_cast<int>(tasks)) stop.request_stop();
    };
    books.nap = {};
    const Scaling table =
        measure_scaling(ones(books), {{1, 1}, {5}, {}}, {nullptr, stop.get_token()}, watch);
    CHECK(!table.complete);
    CHECK(table.series.empty() == (runs < 3));
    for (const Series& series : table.series) CHECK(std::ssize(series.samples) == (runs - 1) / 2);
  }
}

// Tasks 1, 6, 11 and 16, so five passes are a whole count.
ScoreWorkload some_ones() { return {"ones", {}, 1, 5, {1, 1, 1, 1}, 5, 1}; }

TEST_CASE("a score is whole counts a day, however the tasks are shared among threads") {
  for (const int threads : {1, 3, 12}) {
    const tbb::global_control limit = allow(threads);
    Bookkeeping books;
    books.nap = std::chrono::milliseconds(1);
    const Stopwatch clock;
    const Scores scores =
        measure_scores(some_ones(), ones(books), {threads, 0.05, {2}}, {}, [](double) {}).value();
    CHECK(scores.complete);
    CHECK(scores.all_threads.threads == threads);
    CHECK(scores.one_thread.samples.size() == 2);
    CHECK(scores.all_threads.samples.size() == 2);
    // Only bounds that hold under any load: a task takes at least its nap, and a sample has a pass.
    CHECK(seconds_at(scores.one_thread.value) >= tasks * 1e-3);
    CHECK(seconds_at(scores.one_thread.value) <= 5 * clock.seconds());
  }
}

TEST_CASE(
    "the clock of a score gives the rate of any number of threads, whatever the tasks' sizes") {
  const ScoreWorkload workload = some_ones();
  const std::map<TaskId, double> seconds{{1, 0.107}, {6, 0.031}, {11, 0.009}, {16, 0.002}};
  for (const int threads : {1, 2, 7, 256, 1000}) {
    // Every second thread is on a core of half the speed.
    std::multimap<double, double> speeds_by_free_time;
    double all_speed = 0;
    for (int i = 0; i < threads; ++i)
      all_speed += speeds_by_free_time.emplace(0, i % 2 == 0 ? 1 : 0.5)->second;
    PassClock clock(workload, threads, default_score_seconds);
    while (const std::optional<TaskId> task = clock.next(speeds_by_free_time.begin()->first)) {
      auto thread = speeds_by_free_time.extract(speeds_by_free_time.begin());
      thread.key() += seconds.at(*task) / thread.mapped();
      speeds_by_free_time.insert(std::move(thread));
    }
    CHECK(clock.score() / (86400 / (5 * 0.149) * all_speed) == doctest::Approx(1).epsilon(0.01));
  }
}

TEST_CASE("a score ends at a wrong answer, and keeps its finished rounds at a stop") {
  Bookkeeping books;
  SUBCASE("wrong") {
    books.faulty_run = 5;
    CHECK_THROWS_AS(measure_scores(some_ones(), ones(books), {1, 60, {5}}, {}, [](double) {}),
                    VerificationError);
    CHECK(books.tasks_run == 6);
  }
  SUBCASE("stopped") {
    std::stop_source stop;
    const auto in_third_round = [&](double) {
      if (books.plans == 3) stop.request_stop();
    };
    const RunControl control{nullptr, stop.get_token()};
    const Scores scores =
        measure_scores(some_ones(), ones(books), {1, 0.001, {5}}, control, in_third_round).value();
    CHECK(!scores.complete);
    CHECK(scores.one_thread.samples.size() == 2);
    CHECK(!measure_scores(some_ones(), ones(books), {1, 0.001, {5}}, control, in_third_round));
  }
}

TEST_CASE("each thread takes its own place in the pin order, and the caller is released") {
  const tbb::global_control limit = allow(4);
  Bookkeeping books;
  const RecordingPinner pinner;
  timed_count(ones(books), 4, {&pinner});
  CHECK(pinner.positions == std::set{0, 1, 2, 3});
  CHECK(pinner.pinned.size() == 4);
  CHECK(pinner.released == std::set{std::this_thread::get_id()});  // the others have ended
}

TEST_CASE("threads without a task are not waited for, nor counted") {
  const tbb::global_control limit = allow(tasks + 4);
  Bookkeeping books;
  CHECK(timed_count(ones(books), tasks + 4, {}).threads_ran == tasks);
}

TEST_CASE("a stress test reports each interval") {
  Bookkeeping books;
  std::vector<double> ends;
  std::uint64_t reported = 0;
  const int threads = run_stress(ones(books), 1, 0.5, {}, [&](const Interval& interval) {
    ends.push_back(interval.end_seconds);
    reported += interval.tasks;
  });
  CHECK(threads == 1);
  CHECK(ends == std::vector{0.25, 0.5});
  CHECK(tasks + reported + 1 == books.tasks_run);  // the first count, and the task that ran over
}

TEST_CASE("threads that sleep through their tasks are seen to have lost their CPU") {
  Bookkeeping books;
  books.nap = std::chrono::milliseconds(2);
  std::vector<Interval> intervals;
  run_stress(ones(books), 1, 0.5, {}, [&](const Interval& one) { intervals.push_back(one); });
  CHECK(std::ranges::any_of(intervals, &Interval::lost_cpu));
}

TEST_CASE("intervals tell other load from throttling") {
  std::vector<Interval> intervals;
  IntervalClock clock(1.25, [&](const Interval& interval) { intervals.push_back(interval); });
  clock.add(0.1, {100, 0.25, 0.25});
  clock.add(0.3, {60, 0.25, 0.15});   // as fast as before, with 60% of a CPU
  clock.add(0.6, {80, 0.25, 0.25});   // a whole CPU that does less
  clock.add(0.8, {40, 0.25, 0.125});  // half of such a CPU
  clock.add(1.3, {100, 0.5, 0.5});    // after an interval in which nothing finished
  REQUIRE(intervals.size() == 5);
  std::vector<std::string> causes;
  causes.reserve(intervals.size());
  for (const Interval& interval : intervals) causes.push_back(interval.cause());
  CHECK(causes == std::vector<std::string>{"", "load", "throttling", "both", ""});
  CHECK(intervals[1].cpu_share.value() == doctest::Approx(0.6));
  CHECK(intervals[1].speed.value() == doctest::Approx(1));
  CHECK(intervals[3].speed.value() == doctest::Approx(0.8));
  CHECK(intervals[3].relative == doctest::Approx(0.4));
  CHECK((!intervals[4].speed && intervals[4].is_last && !intervals[3].is_last));
}

TEST_CASE("an interval is never longer than a minute") {
  for (const auto& [seconds, expected] :
       {std::pair{0.1, 1}, {600, 30}, {1800, 30}, {86400, 1440}}) {
    int intervals = 0;
    IntervalClock(seconds, [&](const Interval&) { ++intervals; }).add(seconds + 1, {});
    CHECK(intervals == expected);
  }
}

TEST_CASE("a stress test stops at the first wrong answer") {
  Bookkeeping books;
  int expected_runs = 0;
  SUBCASE("in the first count") {
    books.faulty_run = 3;
    expected_runs = tasks;
  }
  SUBCASE("later") {
    books.faulty_run = 5 * tasks + 3;
    expected_runs = books.faulty_run + 1;
  }
  CHECK_THROWS_AS(run_stress(ones(books), 1, 60, {}, [](const Interval&) {}), VerificationError);
  CHECK(books.tasks_run == expected_runs);
}

}  // namespace
}  // namespace nqueens::scaling
