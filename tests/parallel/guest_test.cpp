// The library among a host's own threads. tests/host/ has what needs a process to itself.
#include <doctest/doctest.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <atomic>
#include <chrono>
#include <future>
#include <nqueens/nqueens.hpp>
#include <stop_token>
#include <thread>
#include <vector>

using namespace nqueens;

namespace {

constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;

bool every(const Solution& /*solution*/) { return true; }

bool counts_and_lists(int threads) {
  return count(12, {.threads = threads, .engine = Engine::dfs}) == 14200 &&
         count(12, {.threads = threads, .engine = Engine::join}) == 14200 &&
         count_classes(11, {.threads = threads}) == 341 &&
         for_each_solution(11, every, {.threads = threads}) == 2680;
}

struct HostError {};

// Notes whether two calls were ever inside it at once.
struct Turnstile {
  std::atomic<int> inside = 0;
  std::atomic<bool> overlapped = false;
  int calls = 0;  // not atomic, so that ThreadSanitizer checks that calls are ordered

  void pass() {
    if (++inside > 1) overlapped = true;
    if (++calls % 256 == 1) std::this_thread::yield();
    --inside;
  }
};

}  // namespace

TEST_CASE("several threads may call at once") {
  std::vector<std::future<bool>> calls;
  for (const int threads : {0, 1, 2, 0, 8, 2}) {
    calls.push_back(std::async(std::launch::async, counts_and_lists, threads));
  }
  for (auto& call : calls) CHECK(call.get());
}

TEST_CASE("calls work inside the host's arena and loops") {
  const tbb::global_control four(parallelism, 4);
  for (const int arena_size : {1, 3}) {
    std::atomic<int> right = 0;
    tbb::task_arena(arena_size).execute([&] {
      tbb::parallel_for(0, 4, [&](int threads) { right += counts_and_lists(threads) ? 1 : 0; });
    });
    CHECK(right == 4);
  }
}

TEST_CASE("a cancelled task group of the host does not shorten a count") {
  const tbb::global_control two(parallelism, 2);
  tbb::task_group group;
  bool right = false;
  const auto status = group.run_and_wait([&] {
    group.cancel();
    right = counts_and_lists(0) && counts_and_lists(2);
  });
  CHECK(status == tbb::canceled);
  CHECK(right);
}

TEST_CASE("a visitor is never called concurrently") {
  const tbb::global_control four(parallelism, 4);
  Turnstile listing;
  for_each_solution(12, [&](const Solution&) { return listing.pass(), true; }, {.threads = 4});
  CHECK(listing.calls == 14200);
  CHECK(!listing.overlapped);
}

// Reports come a tenth of a second apart, and this count is far shorter. So the first few linger
// for longer than that: the next report is then due at once, while other threads are finishing
// tasks.
TEST_CASE("progress calls never overlap, however long they take") {
  const tbb::global_control four(parallelism, 4);
  std::atomic<int> inside = 0;
  std::atomic<int> midway = 0;
  std::atomic<bool> overlapped = false;
  const auto linger = [&](const Progress& now) {
    if (++inside > 1) overlapped = true;
    if (now.fraction > 0 && now.fraction < 1) ++midway;
    if (midway < 3) std::this_thread::sleep_for(std::chrono::milliseconds(110));
    --inside;
  };
  CHECK(count(14, {.threads = 4, .engine = Engine::dfs, .progress = linger}) == 365596);
  CHECK(midway >= 3);
  CHECK(!overlapped);
}

TEST_CASE("a callback's exception reaches the caller, and the library works afterwards") {
  for (const int threads : {1, 2}) {
    int visited = 0;
    const auto visit = [&](const Solution&) { return ++visited < 1000 ? true : throw HostError(); };
    CHECK_THROWS_AS(for_each_solution(13, visit, {.threads = threads}), HostError);
    CHECK(visited == 1000);
    const auto progress = [](const Progress& now) {
      if (now.fraction > 0) throw HostError();
    };
    CHECK_THROWS_AS(count(13, {.threads = threads, .progress = progress}), HostError);
    CHECK(counts_and_lists(threads));
  }
}

TEST_CASE("a callback may call the library, and run loops of its own") {
  const tbb::global_control four(parallelism, 4);
  std::atomic<int> wrong = 0;
  const auto nested = [&] {
    tbb::parallel_for(0, 4, [&](int) { wrong += count(9, {.threads = 2}) == 352 ? 0 : 1; });
  };
  CHECK(count(13, {.threads = 4, .progress = [&](const Progress&) { nested(); }}) == 73712);
  CHECK(for_each_solution(7, [&](const Solution&) { return nested(), true; }, {.threads = 4}) ==
        40);
  CHECK(wrong == 0);
}

TEST_CASE("another thread can stop a count that would take days") {
  for (const Engine engine : {Engine::dfs, Engine::join}) {
    std::stop_source source;
    std::jthread stopper;
    const auto start_stopper = [&](const Progress&) {
      if (stopper.joinable()) return;
      stopper = std::jthread([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        source.request_stop();
      });
    };
    const Options options{
        .threads = 2, .engine = engine, .stop = source.get_token(), .progress = start_stopper};
    CHECK_THROWS_AS(count(24, options), Cancelled);
  }
}
