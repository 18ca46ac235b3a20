// Listing in parallel, in lexicographic order and bounded memory.
#pragma once

#include "core/problem.hpp"
#include "nqueens/listing.hpp"
#include "parallel/run/call.hpp"

namespace nqueens {

// With `unique`, only the first solution of each class, which needs a plain problem. The batches of
// a large problem have a column of its grid for each of its rows. Returns false if the consumer
// ended it. Throws Cancelled on a stop request, and passes on what the callbacks throw. It reports
// no progress.
bool list_in_order(const Problem& problem, bool unique, const BatchEncoder& encode,
                   const BatchConsumer& consume, Call& call);

}  // namespace nqueens
