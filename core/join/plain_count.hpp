// The colour split by plain backtracking, with no lists, slabs or narrow counters. It is the
// reference for the vector code, the second opinion of an audit, and the fallback without vectors.
#pragma once

#include <stop_token>

#include "core/join/layer.hpp"
#include "nqueens/count.hpp"

namespace nqueens::join {

// The weighted number of solutions whose white rows are one of the tile's pairs.
Count plain_value(const Tile& tile, const std::stop_token& stop);

// The solutions with exactly these white rows and columns, without any weight.
Count plain_cell_count(const Layer& layer, Rank a, Rank b, Cell c, Cell d,
                       const std::stop_token& stop);

}  // namespace nqueens::join
