// Knuth's estimate of a search tree's size, with a population in place of single paths: each depth
// keeps an even sample of its nodes, and a sampled node stands for those that were dropped.
// The plans of puzzles depend on the results, so they must not change.
#pragma once

#include <vector>

#include "core/problem.hpp"

namespace nqueens::dfs {

// Keeps at most `population` of the nodes, evenly spaced. Returns how many each now stands for.
template <class Node>
double keep_even_sample(std::vector<Node>& nodes, std::size_t population) {
  const std::size_t size = nodes.size();
  if (size <= population) return 1;
  for (std::size_t i = 0; i < population; ++i)
    nodes[i] = nodes[(2 * i + 1) * size / (2 * population)];
  nodes.resize(population);
  return static_cast<double>(size) / static_cast<double>(population);
}

// About how many nodes the tree has down to `rows` queens, without symmetry. Takes well under a
// millisecond.
double estimate_nodes(const Problem& problem, int rows = max_count_size);

}  // namespace nqueens::dfs
