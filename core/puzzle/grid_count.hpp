// Counting the solutions of a grid of up to 32 rows, by branching on the row with the fewest free
// squares.
#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "core/puzzle/grid_tree.hpp"

namespace nqueens {

// Nodes whose subtrees hold each solution once: at least `wanted`, unless the tree is too small.
std::vector<GridTree::Node> split_for_counting(const GridTree& tree, std::size_t wanted);

// Throws Cancelled. Solutions are met one by one, so their number fits.
std::uint64_t count_below(const GridTree& tree, const GridTree::Node& node,
                          const std::stop_token& stop);

}  // namespace nqueens
