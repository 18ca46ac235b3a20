// Cutting a layer's row sets a into bands. A task is one band by some row sets b.
// This fixes the tasks and their order, so it is all integer arithmetic, and fixed by the version.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/join/layer.hpp"

namespace nqueens::join {

inline constexpr int plan_version = 1;

// The bands of all the layers, the heaviest first. Each has every b that counts with its last a.
std::vector<Tile> make_bands(std::span<const Layer> layers);

// More than one only where there would be too many tasks to record.
std::size_t row_sets_b_per_task(std::span<const Tile> bands);

}  // namespace nqueens::join
