// A data race on the library's own threads, to show that ThreadSanitizer would report one.
#include <oneapi/tbb/global_control.h>

#include <atomic>
#include <thread>

#include "parallel/run/threads.hpp"

int main() {
  const tbb::global_control two(tbb::global_control::max_allowed_parallelism, 2);
  std::atomic<int> arrived = 0;
  volatile int unguarded = 0;
  nqueens::run_on_threads(2, [&](int thread) {
    ++arrived;
    while (arrived < 2) std::this_thread::yield();
    for (int i = 0; i < 100'000; ++i) unguarded = thread;
  });
}
