#include "core/puzzle/grid_count.hpp"

#include <algorithm>
#include <utility>

#include "core/stop.hpp"

namespace nqueens {
namespace {

template <class Visit>
void for_each_child(const GridTree& tree, const GridTree::Node& node, const Visit& visit) {
  int scarcest = (max_count_size + 1) * max_count_size;  // its squares × 32 + the row
  for (const int row : bits_of(node.empty_rows)) {
    scarcest = std::min(scarcest, count_squares(node.free[row]) * max_count_size + row);
  }
  const int row = scarcest % max_count_size;
  for (const int column : bits_of(node.free[row])) {
    GridTree::Node child = node;
    if (tree.place(child, {row, column}, [](Square) {})) visit(child);
  }
}

}  // namespace

std::vector<GridTree::Node> split_for_counting(const GridTree& tree, std::size_t wanted) {
  std::vector<GridTree::Node> nodes{tree.root()};
  for (int depth = 0; depth < max_count_size && nodes.size() < wanted; ++depth) {
    std::vector<GridTree::Node> next;
    for (const GridTree::Node& node : nodes) {
      if (node.empty_rows == 0) {
        next.push_back(node);
      } else {
        for_each_child(tree, node, [&](const GridTree::Node& child) { next.push_back(child); });
      }
    }
    nodes = std::move(next);
  }
  return nodes;
}

std::uint64_t count_below(const GridTree& tree, const GridTree::Node& node,
                          const std::stop_token& stop) {
  if (node.empty_rows == 0) return 1;
  throw_if_stopped(stop);
  std::uint64_t total = 0;
  for_each_child(tree, node,
                 [&](const GridTree::Node& child) { total += count_below(tree, child, stop); });
  return total;
}

}  // namespace nqueens
