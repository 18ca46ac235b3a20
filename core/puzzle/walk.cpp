#include "core/puzzle/walk.hpp"

namespace nqueens {

// The method of dfs/estimate.cpp: each depth keeps an even sample of its nodes, and a sampled node
// stands for those that were dropped.
WalkSize estimate_walk(const GridTree& tree, const Grid& part, std::size_t population) {
  FewestSquares rule;
  std::vector<GridNode> sample(1);
  tree.start(part, sample[0], rule);
  WalkSize size{.solutions = sample[0].is_solution() ? 1.0 : 0.0};
  std::vector<GridNode> children;
  GridNode child;
  for (double stands_for = 1; !sample.empty(); children.clear()) {
    int steps = 0;
    for (const GridNode& node : sample) {
      for (const int bit : bits_of(node.next.squares)) {
        steps += tree.place(node, node.next.square(bit), child, rule);
        if (child.is_solution()) size.solutions += stands_for;
        if (child.next.squares != 0) children.push_back(child);
      }
    }
    size.steps += stands_for * steps;
    sample.resize(std::min(children.size(), population));
    for (std::size_t i = 0; i < sample.size(); ++i) {
      sample[i] = children[(2 * i + 1) * children.size() / (2 * sample.size())];
    }
    if (sample.empty()) break;
    stands_for *= static_cast<double>(children.size()) / static_cast<double>(sample.size());
  }
  return size;
}

}  // namespace nqueens
