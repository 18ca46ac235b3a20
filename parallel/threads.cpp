#include "parallel/threads.hpp"

#include <dlfcn.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <string>

#include "parallel/machine.hpp"

namespace nqueens {
namespace {

// TBB's workers outlive a call, and crash if dlclose() unmaps our code or TBB's under them. So the
// file that holds this code, which is the host's plugin if it links us statically, stays loaded.
void stay_loaded() {
  static std::atomic<bool> done = false;
  if (done.exchange(true)) return;
  Dl_info self{};
  if (::dladdr(&done, &self) == 0) return;
  // This fails in a main program, which is never unloaded. The host must not see that error.
  if (::dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) == nullptr) ::dlerror();
}

}  // namespace

void validate_threads(int requested) {
  if (requested >= 0 && requested <= max_threads) return;
  throw std::invalid_argument("threads must be from 1 to " + std::to_string(max_threads) +
                              ", or 0 for all that are available, not " +
                              std::to_string(requested));
}

int usable_threads(int requested) {
  validate_threads(requested);
  if (requested == 1) return 1;
  stay_loaded();
  if (requested == 0) {
    requested = std::min(available_threads(), tbb::this_task_arena::max_concurrency());
  }
  // An arena above this limit would run fewer threads than it reports, and print a warning.
  const std::size_t limit =
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return static_cast<int>(std::min<std::size_t>(requested, limit));
}

void run_on_threads(int threads, const std::function<void(int)>& body) {
  if (threads == 1) return body(0);
  tbb::task_arena(threads).execute([&] {
    // Bound to the caller's context, the loop would silently do nothing in a cancelled task group.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    // A body that waits for TBB work of its own, as a callback may, must not take up another body
    // meanwhile: that would ask for a lock that the thread already holds.
    const auto isolated_body = [&](int thread) {
      tbb::this_task_arena::isolate([&] { body(thread); });
    };
    tbb::parallel_for(0, threads, isolated_body, tbb::simple_partitioner(), context);
  });
}

}  // namespace nqueens
