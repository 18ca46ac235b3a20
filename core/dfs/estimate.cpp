// Knuth's estimate of a search tree's size, with a population in place of single paths: each row
// keeps an even sample of the nodes, and a sampled node stands for those that were dropped.
#include "core/dfs/estimate.hpp"

#include <algorithm>
#include <vector>

#include "core/dfs/tree.hpp"

namespace nqueens::dfs {

double estimate_nodes(const Problem& problem, int rows) {
  constexpr std::size_t population = 251;  // prime, so that the sample does not follow the columns
  const Tree tree(problem);
  std::vector<Node> sample{{}};
  double stands_for = 1;
  double nodes = 0;
  for (int row = 0; row < std::min(rows, problem.n) && !sample.empty(); ++row) {
    std::vector<Node> children;
    for (const Node& node : sample) {
      for (const int column : bits_of(tree.choices(node))) children.push_back(node.child(column));
    }
    nodes += stands_for * static_cast<double>(children.size());
    if (children.size() <= population) {
      sample = std::move(children);
      continue;
    }
    stands_for *= static_cast<double>(children.size()) / population;
    sample.resize(population);
    for (std::size_t i = 0; i < population; ++i) {
      sample[i] = children[(2 * i + 1) * children.size() / (2 * population)];
    }
  }
  return nodes;
}

}  // namespace nqueens::dfs
