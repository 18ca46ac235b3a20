#include "core/puzzle/walk.hpp"

#include "core/dfs/estimate.hpp"

namespace nqueens {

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
    stands_for *= dfs::keep_even_sample(children, population);
    sample.swap(children);
  }
  return size;
}

}  // namespace nqueens
