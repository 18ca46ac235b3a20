// The colour split by plain backtracking, with no lists, slabs, shared tables or narrow counters.
// It is the reference for the vector code, and the fallback without vectors.
#pragma once

#include <optional>
#include <random>
#include <stop_token>

#include "core/join/task_sum.hpp"
#include "nqueens/count.hpp"

namespace nqueens::join {

Count plain_value(const Sum& sum, const std::stop_token& stop);

// The seconds that plain_value would take, scaled up from a random piece.
double sample_plain_seconds(const Sum& sum, std::mt19937_64& random, const std::stop_token& stop);

// The lines of the white queens that, with a round's b, name one entry of each colour's table.
struct Entry {
  LineSet a, c, d;
};

// The ways to place one colour's queens, or nothing if counting them takes more than `seconds`.
std::optional<std::uint64_t> plain_entry(const Sum& sum, const Round& round, Entry entry,
                                         int colour, double seconds, const std::stop_token& stop);

// The solutions with exactly these white rows and columns, without any weight.
Count plain_product(const Sum& sum, const Round& round, Entry entry, const std::stop_token& stop);

}  // namespace nqueens::join
