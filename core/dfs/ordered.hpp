// Solutions in lexicographic order, in batches that can be searched independently.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/dfs/search.hpp"
#include "nqueens/listing.hpp"

namespace nqueens::dfs {

// A placement of the first rows. At most max_tail_rows are left, which bounds a batch's size.
struct Head {
  Node node;
  std::array<int, max_count_size> columns;
};

// Gives the heads in lexicographic order, without storing them.
class HeadSequence {
 public:
  explicit HeadSequence(const Tree& tree);

  // Throws Cancelled: on a puzzle, the next head may be far away.
  std::optional<Head> next(const std::stop_token& stop);

 private:
  struct Open {
    Node node;
    std::uint32_t untried;
  };

  const Tree& tree_;
  int depth_;
  std::vector<Open> path_;
  Head head_{};
};

// One thread's scratch memory for filling batches.
class BatchSearch {
 public:
  BatchSearch(const Tree& tree, Simd simd) : tree_(tree), search_(make_search(simd)) {}

  // The solutions that start with the head, in order; if `unique`, only the first of each class.
  Batch solutions(const Head& head, bool unique, const std::stop_token& stop);

 private:
  const Tree& tree_;
  std::unique_ptr<Search> search_;
  std::vector<Tail> tails_;
};

}  // namespace nqueens::dfs
