// Using TBB as a guest: never more threads than the host allows, and none at all when asked for
// one.
#pragma once

#include <functional>

namespace nqueens {

inline constexpr int max_threads = 4096;

// Throws std::invalid_argument unless 0 <= requested <= max_threads.
void validate_threads(int requested);

// The number of threads to use when asked for `requested`, where 0 means all that are available.
// It stays within the process's tbb::global_control limit, which by default is the number of cores.
int usable_threads(int requested);

// Calls body(0) to body(threads - 1), each on a thread of its own as far as TBB supplies them, and
// rethrows the first exception when all have returned. The caller's thread takes part, so a body
// must never wait for another to start. One thread never touches TBB, so it works after fork().
void run_on_threads(int threads, const std::function<void(int)>& body);

}  // namespace nqueens
