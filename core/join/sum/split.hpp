// Fitting a sum into a worker's memory. Its tables take terms × c's × d's entries for each colour,
// so a large sum is added up in *parts*: some of the terms, on some of the c's and some of the d's.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/join/cost/model.hpp"
#include "core/join/task_sum.hpp"

namespace nqueens::join {

Shape shape_of(const Sum& sum);

struct Split {
  Shape part;  // the largest
  bool is_folded = false;
  double nanoseconds = 0;  // for one round of all the parts, with no table shared
};

// Fewer terms share fewer slabs, and fewer column sets repeat the listing. This finds the cheapest
// mixture. `density` is the share of the board's squares that are allowed. `folds` overrides the
// choice of whether to fold tables that can be folded.
Split cheapest_split(const Shape& whole, std::uint64_t table_bytes, double density,
                     std::optional<bool> folds = {});

struct Part {
  std::vector<ColumnSet> c, d;  // unless they are folded, those that a term wants come first
  bool is_folded;
  std::size_t first_term, terms;
};

std::vector<Part> parts_of(const Sum& sum, const Split& split);

}  // namespace nqueens::join
