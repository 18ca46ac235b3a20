#include "core/dfs/ordered.hpp"

#include <algorithm>

#include "core/stop.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::dfs {

namespace {

// False if some later row or empty column has no free square. On a large board nearly every head
// fails this, and would otherwise cost a search and a trip through the pipeline.
bool leaves_room(const Tree& tree, Node node) {
  std::uint32_t coverable = node.columns;
  for (; node.row < tree.n; ++node.row, node.rising <<= 1, node.falling >>= 1) {
    const std::uint32_t free = tree.allowed[node.row] & ~node.attacked();
    if (free == 0) return false;
    coverable |= free;
  }
  return coverable == low_bits(tree.n);
}

}  // namespace

HeadSequence::HeadSequence(const Tree& tree)
    : tree_(tree), depth_(std::max(std::min(tree.n, 2), tree.n - max_tail_rows)) {
  path_.push_back({{}, depth_ > 0 ? tree.choices({}) : 0});
}

std::optional<Head> HeadSequence::next(const std::stop_token& stop) {
  while (!path_.empty()) {
    throw_if_stopped(stop);
    const auto [node, untried] = path_.back();
    if (node.row == depth_) {
      path_.pop_back();
      head_.node = node;
      return head_;
    }
    if (untried == 0) {
      path_.pop_back();
      continue;
    }
    path_.back().untried ^= lowest_bit(untried);
    head_.columns[node.row] = std::countr_zero(untried);
    const Node child = node.child(head_.columns[node.row]);
    if (!leaves_room(tree_, child)) continue;
    path_.push_back({child, child.row < depth_ ? tree_.choices(child) : 0});
  }
  return std::nullopt;
}

Batch BatchSearch::solutions(const Head& head, bool unique, const std::stop_token& stop) {
  tails_.clear();
  search_->list(tree_, head.node, stop, tails_);
  std::ranges::sort(tails_);

  Batch batch{.n = static_cast<std::size_t>(tree_.n), .size = 0, .columns = {}};
  batch.columns.resize(tails_.size() * batch.n);
  for (Tail tail : tails_) {
    int* const columns = batch.columns.data() + batch.size * batch.n;
    std::copy_n(head.columns.begin(), head.node.row, columns);
    for (int row = tree_.n - 1; row >= head.node.row; --row, tail >>= tail_bits_per_row) {
      columns[row] = static_cast<int>(tail & low_bits(tail_bits_per_row));
    }
    if (!unique || is_first_of_class(batch[batch.size])) ++batch.size;
  }
  return batch;
}

}  // namespace nqueens::dfs
