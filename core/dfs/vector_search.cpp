// A recursive search spends its time on mispredicted branches, and giving each lane a search of its
// own needs a gather for every backtrack. Instead each row keeps a stack of open nodes. A sweep
// takes a batch from the top of one stack and tries one square of each node, without branching:
// live children are packed onto the next row's stack, and unfinished parents back onto their own.
#include <algorithm>

#include "core/dfs/search.hpp"
#include "core/stop.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/dfs/vector_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/simd/words-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::dfs::HWY_NAMESPACE {
namespace {

using namespace nqueens::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

constexpr std::size_t batch = 128;

// A stack is swept as soon as it holds a batch, so it never holds two.
struct Stack {
  using Field = std::array<std::uint32_t, 2 * batch + 16>;

  Field columns, rising, falling;
  Field untried;              // never zero in a stored node
  Field tail_high, tail_low;  // the path so far; only when listing
  std::size_t size;
};

template <bool listing>
class Walk {
 public:
  Walk(const Tree& tree, Stack* stacks, const std::stop_token& stop, std::vector<Tail>* tails)
      : tree_(tree), stacks_(stacks), stop_(stop), tails_(tails) {}

  Count run(const Node& root) {
    for (int row = root.row; row <= tree_.n; ++row) stacks_[row].size = 0;
    push_root(root);
    for (int row = root.row; row < tree_.n; ++row) sweep_down_to(row, 0);
    return total_;
  }

 private:
  void push_root(const Node& root) {
    Stack& stack = stacks_[root.row];
    stack.columns[0] = root.columns;
    stack.rising[0] = root.rising;
    stack.falling[0] = root.falling;
    stack.untried[0] = tree_.choices(root);
    stack.tail_high[0] = stack.tail_low[0] = 0;
    stack.size = stack.untried[0] != 0 ? 1 : 0;
  }

  // Sweeps this row until at most `keep` nodes are left on its stack, and a row below whenever
  // that has a full batch. So only the calls from run(), which empty a stack, sweep short batches.
  void sweep_down_to(int row, std::size_t keep) {
    throw_if_stopped(stop_);
    while (stacks_[row].size > keep) {
      if (row == tree_.n - 1) {
        finish_last_row();
      } else if (!listing && row == tree_.n - 2) {
        sweep<true>(row);
      } else {
        sweep<false>(row);
        if (stacks_[row + 1].size >= batch) sweep_down_to(row + 1, batch - 1);
      }
    }
  }

  // One column is left for the last row, so a child that is alive there is a solution.
  template <bool count_children>
  void sweep(int row) {
    const WordTag d;
    Stack& parents = stacks_[row];
    Stack& children = stacks_[row + 1];
    const Words allowed = hn::Set(d, tree_.allowed[row + 1]);
    const Words due = hn::Set(d, tree_.due[row + 1]);
    const std::size_t end = parents.size;
    std::size_t kept = end - std::min(end, batch);
    std::size_t born = children.size;
    hn::StoreU(hn::Zero(d), d, &parents.untried[end]);  // lanes past the end have nothing to try

    for (std::size_t at = kept; at < end; at += hn::Lanes(d)) {
      const Words columns = hn::LoadU(d, &parents.columns[at]);
      const Words rising = hn::LoadU(d, &parents.rising[at]);
      const Words falling = hn::LoadU(d, &parents.falling[at]);
      const Words untried = hn::LoadU(d, &parents.untried[at]);
      const Words rest = hn::And(untried, hn::Sub(untried, hn::Set(d, 1)));
      const Words queen = hn::Xor(untried, rest);

      // Node::child and Tree::choices, on every lane.
      const Words next_columns = hn::Or(columns, queen);
      const Words next_rising = hn::ShiftLeft<1>(hn::Or(rising, queen));
      const Words next_falling = hn::ShiftRight<1>(hn::Or(falling, queen));
      const Words free = hn::AndNot(hn::Or3(next_columns, next_rising, next_falling), allowed);
      const Words overdue = hn::AndNot(next_columns, due);
      const Words choices = hn::IfThenElse(is_zero(overdue), free, hn::And(free, overdue));

      const WordMask alive = hn::And(is_nonzero(choices), is_nonzero(queen));
      const WordMask unfinished = is_nonzero(rest);
      if constexpr (listing) {
        const Words high = hn::LoadU(d, &parents.tail_high[at]);
        const Words low = hn::LoadU(d, &parents.tail_low[at]);
        const Words carried = hn::ShiftRight<32 - tail_bits_per_row>(low);
        store_packed(hn::Or(hn::ShiftLeft<tail_bits_per_row>(high), carried), alive,
                     &children.tail_high[born]);
        store_packed(hn::Or(hn::ShiftLeft<tail_bits_per_row>(low), bit_position(queen)), alive,
                     &children.tail_low[born]);
        store_packed(high, unfinished, &parents.tail_high[kept]);
        store_packed(low, unfinished, &parents.tail_low[kept]);
      }
      if constexpr (!count_children) {
        store(next_columns, next_rising, next_falling, choices, alive, children, born);
      }
      store(columns, rising, falling, rest, unfinished, parents, kept);
      born += hn::CountTrue(d, alive);
      kept += hn::CountTrue(d, unfinished);
    }

    parents.size = kept;
    if constexpr (count_children) {
      total_ += born;
    } else {
      children.size = born;
    }
  }

  static HWY_INLINE void store(Words columns, Words rising, Words falling, Words untried,
                               WordMask keep, Stack& stack, std::size_t at) {
    store_packed(columns, keep, &stack.columns[at]);
    store_packed(rising, keep, &stack.rising[at]);
    store_packed(falling, keep, &stack.falling[at]);
    store_packed(untried, keep, &stack.untried[at]);
  }

  void finish_last_row() {
    Stack& stack = stacks_[tree_.n - 1];
    for (std::size_t i = 0; listing && i < stack.size; ++i) {
      const Tail above = Tail{stack.tail_high[i]} << 32 | stack.tail_low[i];
      tails_->push_back(above << tail_bits_per_row | std::countr_zero(stack.untried[i]));
    }
    total_ += stack.size;
    stack.size = 0;
  }

  const Tree& tree_;
  Stack* stacks_;
  const std::stop_token& stop_;
  std::vector<Tail>* tails_;
  Count total_;
};

class VectorSearch final : public Search {
 public:
  // Written out, so that make_unique does not clear 200 KB of stacks to count a small board.
  VectorSearch() {}  // NOLINT(modernize-use-equals-default)

  Count count(const Tree& tree, const Node& root, const std::stop_token& stop) override {
    if (root.row == tree.n) return 1;
    return Walk<false>(tree, stacks_.data(), stop, nullptr).run(root);
  }

  void list(const Tree& tree, const Node& root, const std::stop_token& stop,
            std::vector<Tail>& tails) override {
    if (root.row == tree.n) return tails.push_back(0);
    Walk<true>(tree, stacks_.data(), stop, &tails).run(root);
  }

 private:
  std::array<Stack, max_count_size + 1> stacks_;
};

std::unique_ptr<Search> make_search() { return std::make_unique<VectorSearch>(); }

}  // namespace
}  // namespace nqueens::dfs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace nqueens::dfs {

std::unique_ptr<Search> make_vector_search(Simd simd) {
  return NQUEENS_DISPATCH(std::unique_ptr<Search>(), make_search, simd)();
}

}  // namespace nqueens::dfs
#endif
