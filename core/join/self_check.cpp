#include "core/join/self_check.hpp"

#include "core/join/plain_count.hpp"
#include "core/join/tile_join.hpp"
#include "core/simd/self_check.hpp"

namespace nqueens::join {
namespace {

// One pair of n = 16 has enough placements to fill several slabs, with two parts and with three.
bool agrees_with_plain_count(Simd simd) {
  constexpr int n = 16;
  const Layer layer(Problem::plain(n), 5);
  const Tile tile{&layer, std::span(layer.row_sets(even)).subspan(40, 1),
                  std::span(layer.row_sets(odd)).subspan(10, 1)};
  const Count expected = plain_value(tile, {});
  constexpr std::size_t only_tally = 1;
  constexpr std::size_t only_probe = 1024;
  for (const int depth : {0, 1}) {
    for (const std::size_t least_fill : {only_tally, only_probe}) {
      StreamCache cache;
      TileJoin join(n, simd, 8 << 20, cache, {.depth = depth, .least_fill = least_fill});
      if (join.value(tile, {}) != expected) return false;
    }
  }
  return expected > 0;
}

}  // namespace

void require_sound_kernels(Simd simd) {
  static constinit SelfCheck check("join", agrees_with_plain_count);
  check.require(simd);
}

}  // namespace nqueens::join
