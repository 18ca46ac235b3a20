// Listing in parallel, in lexicographic order and bounded memory.
#pragma once

#include "core/dfs/ordered.hpp"
#include "parallel/run/call.hpp"

namespace nqueens {

// With `unique`, only the first solution of each class, which needs a plain problem. Throws
// Cancelled on a stop request, and passes on what the callbacks throw. It reports no progress.
void list_in_order(const Problem& problem, bool unique, const BatchEncoder& encode,
                   const BatchConsumer& consume, Call& call);

// Roughly how much of a listing's search lies before this solution, from 0 to 1.
double fraction_before(std::span<const int> solution, const Problem& problem, bool unique);

}  // namespace nqueens
