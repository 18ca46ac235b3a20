#include "parallel/run/threads.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "parallel/run/affinity.hpp"
#include "parallel/run/crew.hpp"
#include "parallel/run/machine.hpp"

namespace nqueens {
namespace {

// All that are available, or fewer when called from inside a smaller arena of the host's.
int default_threads() {
  const int arena = tbb::this_task_arena::max_concurrency();
  const int available = available_threads();
  return arena == tbb::info::default_concurrency() ? available : std::min(available, arena);
}

// Affinity is how taskset and batch systems give us our share, so the default follows it in
// silence. It is worth a word when it overrules a number, or may be OpenMP's doing.
void mention_pinning(int requested, int threads, const NoticeSink& notice) {
  const int cpus = static_cast<int>(process_cpus().size());
  if (threads != cpus || cpus >= machine_cpu_count()) return;
  if (requested == 0 ? !openmp_binds_threads() : requested <= threads) return;
  notice({Notice::Kind::threads, running_on(threads, requested) + ": the process is pinned to " +
                                     std::to_string(cpus) + " of " +
                                     std::to_string(machine_cpu_count()) +
                                     " CPUs, as by OMP_PROC_BIND, taskset or a batch system"});
}

}  // namespace

void validate_threads(int requested) {
  if (requested >= 0 && requested <= max_threads) return;
  throw std::invalid_argument("threads must be from 1 to " + std::to_string(max_threads) +
                              ", or 0 for all that are available, not " +
                              std::to_string(requested));
}

int usable_threads(int requested, const NoticeSink& notice) {
  validate_threads(requested);
  if (requested == 1) return 1;
  if (!UsingTbb::is_safe()) {
    if (notice) {
      notice({Notice::Kind::threads,
              running_on(1, requested) +
                  ": this process was forked while another call was using threads"});
    }
    return 1;
  }
  const UsingTbb using_tbb;
  const int threads = std::min(requested != 0 ? requested : default_threads(), thread_limit());
  if (notice) mention_pinning(requested, threads, notice);
  return threads;
}

}  // namespace nqueens
