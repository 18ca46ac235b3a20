#include "core/join/table/sieve.hpp"

namespace nqueens::join {

void Sieve::start(const Stacks& stacks, QuarterRows prefix) {
  prefix_ = prefix;
  columns_.reset();
  after_[0].stacks = stacks;
  scratch_.reserve(2 * (stacks.size() / kernels_.unit.words() + 1));
}

const Stacks& Sieve::survivors(std::uint64_t columns) {
  const std::size_t same_queens = columns_ ? std::countr_zero(*columns_ ^ columns) / 4 : 0;
  columns_ = columns;
  for (std::size_t level = same_queens; level < prefix_.size(); ++level) {
    const Stacks& from = after_[level].stacks;
    Level& to = after_[level + 1];
    to.sums.reserve(from.size());
    to.differences.reserve(from.size());
    to.stacks.sums = to.sums.data();
    to.stacks.differences = to.differences.data();
    const Placement queen = prefix_[level].queen(static_cast<int>(columns >> 4 * level & 15));
    kernels_.filter_stacks(from, queen, to.stacks, scratch_.data());
  }
  return after_[prefix_.size()].stacks;
}

}  // namespace nqueens::join
