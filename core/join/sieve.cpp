#include "core/join/sieve.hpp"

#include <utility>

namespace nqueens::join {

std::size_t Trail::move_to(std::uint64_t columns) {
  const std::uint64_t change = std::exchange(columns_, columns) ^ columns;
  return std::exchange(is_first_, false) ? 0 : std::countr_zero(change) / 4;
}

void ListSieve::start(ListView placements, QuarterRows prefix) {
  trail_.start(prefix);
  after_[0] = placements;
}

ListSieve::Survivors ListSieve::survivors(std::uint64_t columns) {
  const bool is_first = trail_.is_at_start();
  const std::size_t shared = trail_.move_to(columns);
  const bool is_as_before = !is_first && shared >= depth_;
  depth_ = std::min(depth_, shared);
  for (; depth_ < trail_.length() && after_[depth_].size > kernels_.unit.lanes(); ++depth_) {
    ListView& kept = after_[depth_ + 1] = lists_[depth_].room_for(after_[depth_].size);
    kept.size = kernels_.filter_list(after_[depth_], trail_.queen(depth_), kept);
  }
  Placement unsieved;
  for (std::size_t level = depth_; level < trail_.length(); ++level) {
    unsieved = unsieved | trail_.queen(level);
  }
  return {after_[depth_], unsieved, is_as_before};
}

void StackSieve::start(const Stacks& stacks, QuarterRows prefix) {
  trail_.start(prefix);
  after_[0].stacks = stacks;
  scratch_.reserve(2 * (stacks.size() / kernels_.unit.words() + 1));
}

const Stacks& StackSieve::survivors(std::uint64_t columns) {
  for (std::size_t level = trail_.move_to(columns); level < trail_.length(); ++level) {
    const Stacks& from = after_[level].stacks;
    Level& to = after_[level + 1];
    to.sums.reserve(from.size());
    to.differences.reserve(from.size());
    to.stacks.sums = to.sums.data();
    to.stacks.differences = to.differences.data();
    kernels_.filter_stacks(from, trail_.queen(level), to.stacks, scratch_.data());
  }
  return after_[trail_.length()].stacks;
}

}  // namespace nqueens::join
