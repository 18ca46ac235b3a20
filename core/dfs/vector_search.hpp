#pragma once

#include "core/dfs/search.hpp"

namespace nqueens::dfs {

// Unchecked. Use make_search.
std::unique_ptr<Search> make_vector_search(Simd simd);

}  // namespace nqueens::dfs
