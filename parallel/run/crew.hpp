// The threads of one call. TBB schedules the work among them, but does not start them.
//
// TBB's own workers start each other, and one that fails to, under `ulimit -v` or a limit on
// processes, aborts the program. They also outlive the call, so a forked child counts on workers
// that it does not have. So a crew makes an arena whose slots are all reserved for outside threads,
// starts those threads itself, where a failure is only an error number, and joins them at the end.
#pragma once

#include <oneapi/tbb/task_arena.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/options.hpp"
#include "parallel/run/affinity.hpp"

namespace nqueens {

// Marks a thread that is inside a call that uses TBB. Such threads count against the limit on
// threads. And a fork at that time gives the child TBB's locks as they were, perhaps held by
// threads that the child lacks, so that child must keep to one thread.
class UsingTbb {
 public:
  UsingTbb();
  ~UsingTbb();
  UsingTbb(const UsingTbb&) = delete;
  UsingTbb& operator=(const UsingTbb&) = delete;
};

// The number of threads to use when asked for `requested`, where 0 means all that are available.
// It stays within the host's tbb::global_control limit, or without one, within the process's CPUs.
// `notice` hears of a limit that the host may not have meant, such as a pinned main thread.
int usable_threads(int requested, const NoticeSink& notice = {});

// What `ulimit -v` and `ulimit -d` would leave once a crew of this size had started. Nothing if
// there is no such limit.
std::optional<std::uint64_t> address_space_beside_crew(int threads);

// How notices begin: "running on 3 of 8 threads", or if 0 were requested, "running on 3 threads".
std::string running_on(int threads, int requested);

class Crew {
 public:
  // `threads` includes the caller. `notice` hears if the system allows fewer.
  Crew(int threads, const NoticeSink& notice);
  ~Crew();

  // The threads that the system allowed.
  [[nodiscard]] int size() const { return size_; }

  // Runs `job` on the caller's thread. The crew shares the TBB tasks that it spawns.
  void run(const std::function<void()>& job);

  // Calls that run at once share the limit on threads: a helper starts only while the callers and
  // helpers of all crews together are fewer than that. So a crew may begin with fewer than size(),
  // and this starts the helpers for which there is now room. It is cheap, and any of the crew's
  // threads may call it, one at a time.
  void reinforce();

 private:
  class Helper;

  // Returns 0, or the system's error number, after which no more are tried.
  int start_helpers();

  UsingTbb using_tbb_;
  int size_;
  int limit_;
  bool address_space_is_limited_ = false;
  Cpus cpus_;
  tbb::task_arena arena_;
  std::vector<std::unique_ptr<Helper>> helpers_;
  int started_ = 0;  // how many of the helpers
};

}  // namespace nqueens
