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
    stands_for *= keep_even_sample(children, population);
    sample = std::move(children);
  }
  return nodes;
}

}  // namespace nqueens::dfs
