#include "core/join/table/row_tree.hpp"

#include <doctest/doctest.h>

#include <random>

using namespace nqueens;
using namespace nqueens::join;

namespace {

// Notes the rows on the way to each leaf.
void walk_tree(const RowTree& tree, std::size_t number, LineSet rows, std::vector<LineSet>& found) {
  const RowTree::Node& node = tree.nodes()[number];
  if (node.first_child == RowTree::none) found.at(number) += rows;
  for (auto child = node.first_child; child != RowTree::none;
       child = tree.nodes()[child].next_sibling) {
    walk_tree(tree, child, rows + (1U << tree.nodes()[child].last.line), found);
  }
}

}  // namespace

TEST_CASE("the way to each leaf of a row tree adds its stream's rows, each once") {
  const Quarter quarter(Problem::plain(24), even, even);
  std::mt19937 random(1);
  RowTree tree;
  for (int trial = 0; trial < 40; ++trial) {
    std::vector<Stream> streams;
    std::vector<LineSet> expected;
    for (int i = 0; i <= 3 * trial; ++i) {  // so many that some are equal
      LineSet rows = 0;
      while (std::popcount(rows) < 2 + trial % 10) rows |= 1U << random() % 12;
      streams.push_back({rows, 0, 0});
      expected.push_back(rows);
    }
    tree.build(quarter, streams);
    std::vector<LineSet> found(streams.size());
    walk_tree(tree, tree.nodes().size() - 1, 0, found);
    CHECK(found == expected);
  }
}

TEST_CASE("streams that differ in one row share all their other rows") {
  const std::array<Stream, 3> streams{{{0b001111, 0, 0}, {0b010111, 0, 0}, {0b100111, 0, 0}}};
  RowTree tree;
  tree.build(Quarter(Problem::plain(12), even, even), streams);
  CHECK(tree.nodes().size() == streams.size() + 4);
}
