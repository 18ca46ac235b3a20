// The order in which growing adds the streams' rows. Streams share their first rows as far as
// possible, so that the states for those rows are made only once:
//
//     the streams {0 1 2}, {0 1 3} and {0 2 4}:     root ─ 0 ┬ 1 ┬ 2     stream 0
//                                                            │   └ 3     stream 1
//                                                            └ 2 ─ 4     stream 2
#pragma once

#include <span>
#include <vector>

#include "core/join/job.hpp"

namespace nqueens::join {

class RowTree {
 public:
  static constexpr std::size_t none = ~std::size_t{0};

  // Node i is the leaf of stream i, and the last node is the root.
  struct Node {
    LineSet rows;     // on the way from the root to here
    QuarterRow last;  // of those rows
    std::size_t first_child = none, next_sibling = none;
    bool has_parent = false;
  };

  void build(const Quarter& quarter, std::span<const Stream> streams);

  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }

 private:
  void add_parents(const Quarter& quarter, std::size_t first, std::size_t last);

  std::vector<Node> nodes_;

  // For each set of rows, the nodes without a parent that have these rows and one more.
  std::vector<std::uint16_t> orphans_;
};

}  // namespace nqueens::join
