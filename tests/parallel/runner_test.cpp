#include "parallel/run/runner.hpp"

#include <doctest/doctest.h>
#include <oneapi/tbb/global_control.h>

#include "core/engines.hpp"
#include "core/published.hpp"

using namespace nqueens;

namespace {

constexpr std::uint64_t megabyte = 1 << 20;

tbb::global_control allow_eight_threads() {
  return {tbb::global_control::max_allowed_parallelism, 8};
}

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
      CHECK(run_tasks(*plan, allot(*plan, threads, 0, Simd::best()), tasks_in_order(*plan), sink,
                      {}));
      CHECK(reports == std::vector(plan->task_count(), 1));
      CHECK(total == published_total(15).value().value);
    }
  }
}

TEST_CASE("a stopped run is never complete") {
  const auto plan = make_plan(Problem::plain(14), Engine::dfs);
  for (const int threads : {1, 2}) {
    const Resources resources = allot(*plan, threads, 0, Simd::best());
    std::stop_source source;
    const auto stop = [&](const TaskResult&) { source.request_stop(); };
    CHECK(!run_tasks(*plan, resources, tasks_in_order(*plan), stop, source.get_token()));
    CHECK_THROWS_AS(run_plan(*plan, resources, source.get_token()), Cancelled);
  }
}

TEST_CASE("a sink that throws is not called again") {
  const auto plan = make_plan(Problem::plain(14), Engine::dfs);
  int calls = 0;
  const auto sink = [&](const TaskResult&) {
    if (++calls == 5) throw std::range_error("from the sink");
  };
  const Resources resources = allot(*plan, 2, 0, Simd::best());
  CHECK_THROWS_AS((void)run_tasks(*plan, resources, tasks_in_order(*plan), sink, {}),
                  std::range_error);
  CHECK(calls == 5);
}

TEST_CASE("a memory limit first shrinks the workers, then their number, then refuses") {
  const auto control = allow_eight_threads();
  const auto plan = make_plan(Problem::plain(24), Engine::join);
  const auto [minimum, preferred] = plan->memory();
  CHECK(preferred <= 256 * megabyte);
  CHECK(allot(*plan, 8, 100 * preferred, Simd::best()).worker.memory == preferred);
  CHECK(allot(*plan, 8, 16 * minimum, Simd::best()).worker.memory == 2 * minimum);
  CHECK(allot(*plan, 8, 16 * minimum, Simd::best()).threads == 8);
  CHECK(allot(*plan, 8, 3 * minimum, Simd::best()).threads == 3);
  CHECK_THROWS_AS(allot(*plan, 8, minimum - 1, Simd::best()), ResourceError);
}

TEST_CASE("join is exact in the least memory that it accepts") {
  const auto plan = make_plan(Problem::plain(17), Engine::join);
  CHECK(run_plan(*plan, allot(*plan, 2, plan->memory().minimum, Simd::best())) ==
        published_total(17).value().value);
}

TEST_CASE("threads that memory takes away are reported, and a refusal names small sizes") {
  const auto control = allow_eight_threads();
  const auto plan = make_plan(Problem::plain(17), Engine::join);
  const std::uint64_t minimum = plan->memory().minimum;
  std::string heard;
  const NoticeSink notice = [&](const std::string& text) { heard += text; };
  allot(*plan, 8, 8 * minimum, Simd::best(), notice);
  CHECK(heard == "");
  allot(*plan, 8, 3 * minimum, Simd::best(), notice);
  CHECK(heard.starts_with("running on 3 of 8 threads: short of memory"));
  CHECK_THROWS_WITH_AS(allot(*plan, 8, 2048, Simd::best()), doctest::Contains("2 kB is allowed"),
                       ResourceError);
}
