// The colour split by plain backtracking, with no lists, slabs, shared tables or narrow counters.
// It is the reference for the vector code, and the fallback without vectors.
#pragma once

#include <random>
#include <stop_token>

#include "core/join/sum.hpp"
#include "nqueens/count.hpp"

namespace nqueens::join {

Count plain_value(const Sum& sum, const std::stop_token& stop);

// The seconds that plain_value would take, scaled up from a random piece.
double sample_plain_seconds(const Sum& sum, std::mt19937_64& random, const std::stop_token& stop);

// The solutions with exactly these white rows and columns, without any weight.
Count plain_cell_count(const Sum& sum, const Round& round, LineSet a, LineSet c, LineSet d,
                       const std::stop_token& stop);

}  // namespace nqueens::join
