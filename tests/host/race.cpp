// A data race on the library's own threads, to show that ThreadSanitizer would report one.
#include <oneapi/tbb/global_control.h>

#include <atomic>
#include <thread>

#include "parallel/run/loop.hpp"

int main() {
  const tbb::global_control two(tbb::global_control::max_allowed_parallelism, 2);
  std::atomic<int> arrived = 0;
  volatile int unguarded = 0;
  nqueens::TaskLoop loop(2, {}, {});
  int started = 0;
  const auto next = [&] { return started < 2 ? std::optional(started++) : std::nullopt; };
  const auto work = [&](int task, int /*thread*/) {
    ++arrived;
    while (arrived < 2) std::this_thread::yield();
    for (int i = 0; i < 100'000; ++i) unguarded = task;
    return task;
  };
  return loop.run(nqueens::TaskLoop::Delivery::as_finished, next, work, [](int) {}) ? 0 : 1;
}
