#include "parallel/run/runner.hpp"

#include <doctest/doctest.h>
#include <oneapi/tbb/global_control.h>
#include <atomic>
#include <chrono>
#include <numeric>
#include <thread>

#include "core/engines.hpp"
#include "core/published.hpp"
#include "parallel/run/loop.hpp"

using namespace nqueens;

namespace {

constexpr std::uint64_t megabyte = 1 << 20;

tbb::global_control allow_eight_threads() {
  return {tbb::global_control::max_allowed_parallelism, 8};
}

Resources allotted(const Tasks& tasks, const Options& options) {
  Call call(options, 0);
  Resources resources = allot(tasks, call);
  resources.notice = {};  // it refers to the call
  return resources;
}

Count sum_of(const Tasks& tasks, const Options& options) {
  Call call(options, 0);
  return sum_tasks(tasks, call);
}

// Each task sleeps, so it takes wall time and almost no CPU time.
class SleepyWorker final : public Worker {
  Count run(TaskId /*task*/, const std::stop_token& /*stop*/) override {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    return 0;
  }
};

}  // namespace

TEST_CASE("every task is reported once, on any number of threads") {
  const auto control = allow_eight_threads();
  for (const Engine engine : {Engine::dfs, Engine::join}) {
    const auto plan = make_plan(Problem::plain(15), engine);
    for (const int threads : {1, 2, 8}) {
      std::vector<int> reports(plan->task_count());
      Count total;
      const auto sink = [&](const TaskResult& result) {
        ++reports[result.task];
        total += result.value;
      };
      CHECK(
          run_tasks(*plan, allotted(*plan, {.threads = threads}), tasks_in_order(*plan), sink, {}));
      CHECK(reports == std::vector(plan->task_count(), 1));
      CHECK(total == published_total(15).value().value);
    }
  }
}

TEST_CASE("a stopped run is never complete") {
  const auto plan = make_plan(Problem::plain(14), Engine::dfs);
  for (const int threads : {1, 2}) {
    const Resources resources = allotted(*plan, {.threads = threads});
    std::stop_source source;
    const auto stop = [&](const TaskResult&) { source.request_stop(); };
    CHECK(!run_tasks(*plan, resources, tasks_in_order(*plan), stop, source.get_token()));
    CHECK_THROWS_AS(sum_of(*plan, {.threads = threads, .stop = source.get_token()}), Cancelled);
  }
}

TEST_CASE("a sink that throws is not called again") {
  const auto plan = make_plan(Problem::plain(14), Engine::dfs);
  int calls = 0;
  const auto sink = [&](const TaskResult&) {
    if (++calls == 5) throw std::range_error("from the sink");
  };
  const Resources resources = allotted(*plan, {.threads = 2});
  CHECK_THROWS_AS((void)run_tasks(*plan, resources, tasks_in_order(*plan), sink, {}),
                  std::range_error);
  CHECK(calls == 5);
}

TEST_CASE("a memory limit first shrinks the workers, then their number, then refuses") {
  const auto control = allow_eight_threads();
  const auto plan = make_plan(Problem::plain(24), Engine::join);
  const auto [minimum, preferred] = plan->memory();
  CHECK(preferred <= 256 * megabyte);
  CHECK(allotted(*plan, {.threads = 8, .memory = 100 * preferred}).worker.memory == preferred);
  CHECK(allotted(*plan, {.threads = 8, .memory = 16 * minimum}).worker.memory == 2 * minimum);
  CHECK(allotted(*plan, {.threads = 8, .memory = 16 * minimum}).threads == 8);
  CHECK(allotted(*plan, {.threads = 8, .memory = 3 * minimum}).threads == 3);
  CHECK_THROWS_AS(allotted(*plan, {.threads = 8, .memory = minimum - 1}), ResourceError);
}

TEST_CASE("join is exact in the least memory that it accepts") {
  const auto plan = make_plan(Problem::plain(17), Engine::join);
  CHECK(sum_of(*plan, {.threads = 2, .memory = plan->memory().minimum}) ==
        published_total(17).value().value);
}

TEST_CASE("threads that memory takes away are reported, and a refusal names small sizes") {
  const auto control = allow_eight_threads();
  const auto plan = make_plan(Problem::plain(17), Engine::join);
  const std::uint64_t minimum = plan->memory().minimum;
  std::string heard;
  const NoticeSink notice = [&](const Notice& told) {
    CHECK(told.kind == Notice::Kind::threads);
    heard += told.text;
  };
  allotted(*plan, {.threads = 8, .memory = 8 * minimum, .notice = notice});
  CHECK(heard == "");
  allotted(*plan, {.threads = 8, .memory = 3 * minimum, .notice = notice});
  CHECK(heard.starts_with("running on 3 of 8 threads: short of memory"));
  CHECK_THROWS_WITH_AS(allotted(*plan, {.threads = 8, .memory = 2048}),
                       doctest::Contains("2 kB is allowed"), ResourceError);
}

TEST_CASE("a task's CPU time leaves out the time for which it did not run") {
  const auto plan = make_plan(Problem::plain(8), Engine::dfs);
  const Resources resources{.worker = {},
                            .make_worker = [] { return std::make_unique<SleepyWorker>(); }};
  TimeSpent time;
  const auto note = [&](const TaskResult& result) { time = result.time; };
  std::optional<TaskId> only_task = 0;
  const auto once = [&] { return std::exchange(only_task, std::nullopt); };
  REQUIRE(run_tasks(*plan, resources, once, note, {}));
  CHECK(time.seconds >= 0.1);
  CHECK(time.cpu_seconds < time.seconds - 0.09);
}

TEST_CASE("the loop can deliver in the order of its tasks, whichever ends first") {
  const auto control = allow_eight_threads();
  TaskLoop loop(8, {}, {});
  int started = 0;
  std::vector<int> taken;
  const auto next = [&] { return started < 500 ? std::optional(started++) : std::nullopt; };
  const auto work = [](int task, int /*thread*/) {
    if (task % 50 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return task;
  };
  CHECK(
      loop.run(TaskLoop::Delivery::in_order, next, work, [&](int task) { taken.push_back(task); }));
  std::vector<int> expected(500);
  std::iota(expected.begin(), expected.end(), 0);
  CHECK(taken == expected);
}

TEST_CASE("the loop takes every task that was finished, even after a stop") {
  const auto control = allow_eight_threads();
  for (const int threads : {1, 2, 8}) {
    std::stop_source source;
    TaskLoop loop(threads, source.get_token(), {});
    int started = 0;
    int taken = 0;
    std::atomic<int> finished = 0;
    const auto work = [&](int task, int /*thread*/) {
      if (task == 100) source.request_stop();
      return ++finished;
    };
    const auto next = [&] { return std::optional(started++); };
    CHECK(!loop.run(TaskLoop::Delivery::as_finished, next, work, [&](int) { ++taken; }));
    CHECK(taken == finished);
  }
}
