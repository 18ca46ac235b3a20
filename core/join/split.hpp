// Fitting a sum into a worker's memory. Its tables take terms × c's × d's entries for each colour,
// so a large sum is added up in *parts*: some of the terms, on some of the c's and some of the d's.
#pragma once

#include <cstdint>
#include <vector>

#include "core/join/model.hpp"
#include "core/join/sum.hpp"

namespace nqueens::join {

Outline outline_of(const Sum& sum);

struct Split {
  Outline part;   // the largest
  double cycles;  // for one round of all the parts, with no table shared
};

// Fewer terms share fewer slabs, and fewer column sets repeat the listing. This finds the cheapest
// mixture. `density` is the share of the board's squares that are allowed.
Split cheapest_split(const Outline& whole, std::uint64_t table_bytes, double density);

struct Part {
  std::vector<ColumnSet> c, d;
  std::size_t first_term, terms;
};

std::vector<Part> parts_of(const Sum& sum, const Outline& largest);

}  // namespace nqueens::join
