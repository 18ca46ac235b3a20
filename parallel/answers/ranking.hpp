// Finding a solution by its place in lexicographic order, without visiting those before it.
#pragma once

#include "parallel/answers/solution_set.hpp"

namespace nqueens {

// Lists all but the first `skip`. Progress covers the jump. Classes cannot be counted in parts, so
// with `unique` the first `skip` are listed and dropped.
void list_from(SolutionSet& solutions, Count skip, bool unique, const BatchEncoder& encode,
               const BatchConsumer& consume);

}  // namespace nqueens
