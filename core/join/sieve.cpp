#include "core/join/sieve.hpp"

#include <utility>

namespace nqueens::join {

std::size_t Trail::move_to(const Leaf& leaf) {
  const std::uint64_t change = std::exchange(columns_, leaf.columns) ^ leaf.columns;
  return std::exchange(is_first_, false) ? 0 : std::countr_zero(change) / 4;
}

void ListSieve::start(ListView placements, QuarterRows prefix) {
  trail_.start(prefix);
  after_[0] = placements;
}

ListSieve::Survivors ListSieve::survivors(const Leaf& leaf) {
  const bool is_first = trail_.is_at_start();
  const std::size_t shared = trail_.move_to(leaf);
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

// Leaves the stacks empty, each with room for whole chunks.
void StackSieve::Level::make_room(const Stacks::Places& sizes, std::size_t chunk_size) {
  const auto spare = static_cast<std::uint32_t>(chunk_size - 1);
  std::uint32_t end = 0;
  for (std::size_t cell = 0; cell < strip_cells; ++cell) {
    stacks.starts[cell] = stacks.ends[cell] = end;
    end += (sizes[cell] + spare) & ~spare;
  }
  sums.reserve(end);
  differences.reserve(end);
  stacks.sums = sums.data();
  stacks.differences = differences.data();
}

void StackSieve::start(const Stacks& stacks, QuarterRows prefix) {
  trail_.start(prefix);
  after_[0].stacks = stacks;
  if (!prefix.empty()) cut_into_chunks(0);
}

// Done once for all the queens of the next row, whose filters then run without a branch.
void StackSieve::cut_into_chunks(std::size_t level) {
  Level& from = after_[level];
  const auto words = static_cast<std::uint32_t>(kernels_.unit.words());
  const Stacks::Places sizes = from.stacks.sizes();
  after_[level + 1].make_room(sizes, words);
  from.chunks.reserve(from.stacks.ends.back() / words + strip_cells);
  Chunk* next = from.chunks.data();
  for (std::uint16_t cell = 0; cell < strip_cells; ++cell) {
    const std::uint32_t end = from.stacks.ends[cell];
    for (std::uint32_t start = from.stacks.starts[cell]; start < end; start += words) {
      const auto in_use = static_cast<std::uint16_t>((1U << std::min(end - start, words)) - 1);
      *next++ = {start, cell, std::bit_cast<decltype(Chunk::in_use)>(in_use)};
    }
  }
  from.chunk_count = next - from.chunks.data();
}

const Stacks& StackSieve::survivors(const Leaf& leaf) {
  for (std::size_t level = trail_.move_to(leaf); level < trail_.length(); ++level) {
    const Level& from = after_[level];
    kernels_.filter_stacks(from.stacks, {from.chunks.data(), from.chunk_count}, trail_.queen(level),
                           after_[level + 1].stacks);
    if (level + 1 < trail_.length()) cut_into_chunks(level + 1);
  }
  return after_[trail_.length()].stacks;
}

}  // namespace nqueens::join
