// Listing in parallel, in lexicographic order and bounded memory.
#pragma once

#include <functional>
#include <stop_token>
#include <string>

#include "core/dfs/ordered.hpp"
#include "parallel/run/progress.hpp"

namespace nqueens {

struct ListSettings {
  bool unique = false;  // only the first solution of each class; needs a plain problem
  int threads = 0;
  Simd simd = Simd::best();
  std::stop_token stop = {};
  NoticeSink notice = {};  // hears, before the first batch, if there are fewer threads than asked
};

// Optional work on a batch that should run in parallel, such as formatting it.
using BatchEncoder = std::function<std::string(const dfs::Batch&)>;

// Gets each non-empty batch and its encoding in order, one call at a time. False ends the listing.
using BatchConsumer = std::function<bool(const dfs::Batch&, const std::string&)>;

// Throws Cancelled on a stop request, and passes on what the callbacks throw.
void list_in_order(const Problem& problem, const ListSettings& settings, const BatchEncoder& encode,
                   const BatchConsumer& consume);

// Roughly how much of a listing's search lies before this solution, from 0 to 1.
double fraction_before(std::span<const int> solution, const Problem& problem, bool unique);

}  // namespace nqueens
