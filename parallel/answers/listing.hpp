// Listing in parallel, in lexicographic order and bounded memory.
#pragma once

#include "core/problem.hpp"
#include "nqueens/listing.hpp"
#include "parallel/run/call.hpp"

namespace nqueens {

// Gives `consume` the problem's solutions, or with `unique` those that are first in their class.
// For a large problem, each solution is the grid's column for each of the grid's rows. Returns
// false if the consumer ended the listing. Throws Cancelled on a stop request, and passes on what
// the callbacks throw. It reports no progress.
bool list_in_order(const Problem& problem, bool unique, const BatchEncoder& encode,
                   const BatchConsumer& consume, Call& call);

}  // namespace nqueens
