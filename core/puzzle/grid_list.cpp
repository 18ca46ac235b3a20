#include "core/puzzle/grid_list.hpp"

#include <bit>
#include <utility>

namespace nqueens {

GridWalk::GridWalk(const GridTree& tree, const GridTree::Node& node, const Choices& choices)
    : tree_(&tree), choices_(choices) {
  enter(node);
}

std::vector<GridWalk> GridWalk::cover(const GridTree& tree, std::size_t wanted) {
  std::vector<GridWalk> walks{GridWalk(tree, tree.root(), {})};
  for (int depth = 0; depth < max_count_size && walks.size() < wanted; ++depth) {
    std::vector<GridWalk> next;
    GridTree::Node child;
    for (GridWalk& walk : walks) {
      while (!walk.is_done() && walk.path_.back().untried != 0) {
        if (walk.try_next(child)) next.push_back(GridWalk(tree, child, walk.choices_));
      }
      if (walk.is_done()) next.push_back(std::move(walk));  // it is one solution
    }
    walks = std::move(next);
  }
  return walks;
}

void GridWalk::advance() {
  constexpr int steps_at_a_time = 1 << 15;
  GridTree::Node child;
  for (int step = 0; step < steps_at_a_time && can_advance(); ++step) {
    if (path_.back().untried == 0) {
      path_.pop_back();
    } else if (try_next(child)) {
      enter(child);
    }
  }
}

bool GridWalk::try_next(GridTree::Node& child) {
  Level& level = path_.back();
  const int column = std::countr_zero(level.untried);
  level.untried &= level.untried - 1;
  child = level.node;
  return tree_->place(child, {level.row, column}, [&](Square queen) {
    choices_[queen.row] = static_cast<std::uint8_t>(queen.column);
  });
}

void GridWalk::enter(const GridTree::Node& node) {
  if (node.empty_rows == 0) return found.push_back(choices_);
  const int row = std::countr_zero(node.empty_rows);
  path_.push_back({node, row, node.free[row]});
}

}  // namespace nqueens
