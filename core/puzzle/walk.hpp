// A depth-first walk through a grid's tree, which can be paused, resumed and split in two.
// Solving, counting and listing all use it, with a rule from rules.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/puzzle/rules.hpp"
#include "core/puzzle/tree.hpp"
#include "core/puzzle/verdict.hpp"

namespace nqueens {

template <class Rule>
class GridWalk {
 public:
  // The tree must outlive the walk and its copies. For `part`, see GridTree::start.
  GridWalk(const GridTree& tree, const Grid& part, Rule rule = {})
      : tree_(&tree), rule_(std::move(rule)), levels_(part.size() + 1) {
    restart(part);
  }

  // Goes back to the root, which may now be that of another part. The rule keeps its lessons.
  void restart(const Grid& part) {
    Level& root = levels_[0];
    tree_->start(part, root.node, rule_);
    root.untried = root.node.next.squares;
    depth_ = 0;
    starts_solved_ = root.node.is_solution();
  }

  // Goes on until the next solution, or for about this many steps. Once it has met every solution,
  // it returns `impossible`.
  Verdict advance(std::uint64_t steps) {
    if (std::exchange(starts_solved_, false)) return Verdict::solved;
    for (const std::uint64_t end = steps_ + steps; steps_ < end;) {
      for (; levels_[depth_].untried == 0; --depth_) {
        if (depth_ == 0) return Verdict::impossible;
      }
      Level& parent = levels_[depth_];
      Level& child = levels_[++depth_];
      const Square queen = parent.node.next.square(rule_.take(parent.untried));
      steps_ += tree_->place(parent.node, queen, child.node, rule_);
      child.untried = child.node.next.squares;
      if (child.node.is_solution()) return Verdict::solved;
    }
    return Verdict::open;
  }

  // After `solved`: the grid's column for each of its rows.
  [[nodiscard]] std::span<const std::uint8_t> solution() const {
    return std::span(levels_[depth_].node.columns).first(levels_.size() - 1);
  }

  // The queens that it has placed, over all restarts.
  [[nodiscard]] std::uint64_t steps() const { return steps_; }

  [[nodiscard]] Rule& rule() { return rule_; }

  // The share of the tree that is yet to be tried, as if a node's branches were all alike.
  [[nodiscard]] double share_left() const {
    double left = 0;
    double branch = 1;
    for (std::size_t at = 0; at <= depth_ && levels_[at].node.next.squares != 0; ++at) {
      branch /= count_squares(levels_[at].node.next.squares);
      left += branch * count_squares(levels_[at].untried);
    }
    return left;
  }

  // Likewise, the share that `split` would hand over. If it is 0, the walk cannot be split.
  [[nodiscard]] double share_to_spare() const {
    const std::size_t spare = level_to_spare();
    if (spare == depth_) return 0;
    double branch = 1;
    for (std::size_t at = 0; at <= spare; ++at) {
      branch /= count_squares(levels_[at].node.next.squares);
    }
    return branch;
  }

  // Hands the topmost untried branch to a new walk.
  GridWalk split() {
    GridWalk part = *this;
    part.depth_ = level_to_spare();
    std::uint64_t& untried = levels_[part.depth_].untried;
    part.levels_[part.depth_].untried = lowest_bit(untried);
    untried ^= lowest_bit(untried);
    return part;
  }

 private:
  struct Level {
    GridNode node;
    std::uint64_t untried = 0;  // of the squares in node.next
  };

  // The topmost level with an untried branch, or depth_ if there is none above the present level.
  // The present level is never given away, so that this walk keeps some work.
  [[nodiscard]] std::size_t level_to_spare() const {
    std::size_t at = 0;
    while (at < depth_ && levels_[at].untried == 0) ++at;
    return at;
  }

  const GridTree* tree_;
  Rule rule_;
  std::vector<Level> levels_;
  std::size_t depth_ = 0;
  std::uint64_t steps_ = 0;
  bool starts_solved_ = false;  // the forced queens alone fill the grid
};

// The steps between two looks for a stop request. They take about a millisecond.
inline constexpr std::uint64_t steps_between_stop_checks = 1 << 14;

struct WalkSize {
  double steps = 0;
  double solutions = 0;
};

// Estimates a whole walk by FewestSquares, with the method of dfs/estimate.hpp. It is exact where
// no depth has more than `population` nodes. The plans of puzzles depend on it, so it must not
// change.
WalkSize estimate_walk(const GridTree& tree, const Grid& part, std::size_t population);

}  // namespace nqueens
