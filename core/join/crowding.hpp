// A colour cannot hold too many queens, least of all in rows near the middle.
//
// Let spread(x) = q Σx² − (Σx)² over the colour's q queens. Then
//     spread(row + column) + spread(row − column) = 2 spread(row) + 2 spread(column).
// The diagonals of one colour are two apart, so each term on the left is at least q²(q² − 1) / 3.
#pragma once

#include "core/join/layer.hpp"

namespace nqueens::join {

// True only if no solution has these white rows, whatever its columns.
bool is_overcrowded(const Layer& layer, LineSet a, LineSet b);

// True only if the layer has no solution at all.
bool is_overcrowded(const Layer& layer);

}  // namespace nqueens::join
