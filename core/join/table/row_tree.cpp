#include "core/join/table/row_tree.hpp"

#include <algorithm>
#include <utility>

namespace nqueens::join {

// The tree is built from its leaves up, because the deepest levels have the most nodes.
void RowTree::build(const Quarter& quarter, std::span<const Stream> streams) {
  orphans_.resize(std::size_t{1} << quarter.rows().size());
  nodes_.clear();
  for (const Stream& stream : streams) nodes_.push_back({stream.rows, {}});
  for (std::size_t first = 0; nodes_.back().rows != 0;) {
    const std::size_t last = nodes_.size();
    add_parents(quarter, first, last);
    first = last;
  }
}

// Always takes the parent that adopts the most orphans. On a tie it takes the one without the
// rarest row, so that the parents become more alike and can share their own parents. Of equally
// rare rows the outermost goes, since central rows rule out more states and should come first.
void RowTree::add_parents(const Quarter& quarter, std::size_t first, std::size_t last) {
  std::array<int, max_lines> uses{};
  for (std::size_t node = first; node < last; ++node) {
    for (const int line : bits_of(nodes_[node].rows)) ++uses[line];
  }
  std::vector<QuarterRow> rarest_first(quarter.rows().rbegin(), quarter.rows().rend());
  std::ranges::stable_sort(rarest_first, {}, [&](const QuarterRow& row) { return uses[row.line]; });

  std::vector<LineSet> candidates;
  std::uint16_t most = 0;
  for (const QuarterRow& row : rarest_first) {
    for (std::size_t node = first; node < last; ++node) {
      if (!has_bit(nodes_[node].rows, row.line)) continue;
      const LineSet rows = nodes_[node].rows ^ 1U << row.line;
      if (orphans_[rows]++ == 0) candidates.push_back(rows);
      most = std::max(most, orphans_[rows]);
    }
  }
  for (; most > 0; --most) {
    for (const LineSet rows : candidates) {
      if (orphans_[rows] != most) continue;
      Node parent{rows, {}};
      for (std::size_t number = first; number < last; ++number) {
        Node& child = nodes_[number];
        if ((child.rows & rows) != rows || child.has_parent) continue;
        child.last = *std::ranges::find(quarter.rows(), std::countr_zero(child.rows ^ rows),
                                        &QuarterRow::line);
        child.has_parent = true;
        child.next_sibling = std::exchange(parent.first_child, number);
        for (const int line : bits_of(child.rows)) --orphans_[child.rows ^ 1U << line];
      }
      nodes_.push_back(parent);
    }
  }
}

}  // namespace nqueens::join
