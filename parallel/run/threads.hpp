// Using TBB as a guest: never more threads than the host allows, and none at all when asked for
// one. A call that gets fewer threads than it asked for says so, and goes on.
#pragma once

#include "nqueens/options.hpp"

namespace nqueens {

// Throws std::invalid_argument unless 0 <= requested <= max_threads.
void validate_threads(int requested);

// The number of threads to use when asked for `requested`, where 0 means all that are available.
// It stays within the process's tbb::global_control limit, or without one, within its CPUs.
// `notice` hears of a limit that the host may not have meant, such as a pinned main thread.
int usable_threads(int requested, const NoticeSink& notice = {});

}  // namespace nqueens
