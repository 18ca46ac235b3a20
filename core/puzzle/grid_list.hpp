// Listing the solutions of a grid of up to 32 rows in lexicographic order.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/puzzle/grid_tree.hpp"

namespace nqueens {

// A walk through one subtree that can be paused. It always branches on the topmost empty row.
class GridWalk {
 public:
  using Choices = std::array<std::uint8_t, max_count_size>;  // the column of each row

  // Walks that cover the tree in order: at least `wanted`, unless the tree is too small for that.
  static std::vector<GridWalk> cover(const GridTree& tree, std::size_t wanted);

  // Adds to `found`, for a few milliseconds at most, and only while that has room.
  void advance();

  [[nodiscard]] bool is_done() const { return path_.empty(); }
  [[nodiscard]] bool can_advance() const { return !is_done() && found.size() < most_found; }

  std::vector<Choices> found;

 private:
  static constexpr std::size_t most_found = 1024;

  struct Level {
    GridTree::Node node;
    int row;
    std::uint32_t untried;
  };

  GridWalk(const GridTree& tree, const GridTree::Node& node, const Choices& choices);

  // Places the next queen that the deepest level has not tried. Returns false at a dead end.
  bool try_next(GridTree::Node& child);
  void enter(const GridTree::Node& node);

  const GridTree* tree_;
  Choices choices_;
  std::vector<Level> path_;
};

}  // namespace nqueens
