#include "core/join/table/matcher.hpp"

#include "core/stop.hpp"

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

Matcher::Matcher(const Kernels& kernels) : kernels_(kernels), sieve_(kernels) {
  slabs_.reserve(slabs_at_once * planes_per_slab * kernels.unit.bytes);
  masks_.reserve(slabs_at_once * masks_per_slab * kernels.unit.bytes);
}

void Matcher::tally(const Program& program, QuarterRows prefix, const Stacks& placements,
                    const Block& block, const std::stop_token& stop) {
  sieve_.start(placements, prefix);
  for (const Leaf& leaf : program.leaves) {
    throw_if_stopped(stop);
    const Stacks& stacks = sieve_.survivors(leaf.columns);
    for (std::size_t bottom = 0; bottom < stacks.height;) {
      bottom = tally_from(bottom, stacks, {&program, &leaf, slabs_.data(), masks_.data()}, block);
    }
  }
}

// Takes as much of the stacks as one call of the kernel can. Returns the height that it reached.
std::size_t Matcher::tally_from(std::size_t bottom, const Stacks& stacks, LeafWork work,
                                const Block& block) {
  const VectorUnit unit = kernels_.unit;
  std::size_t height = kernels_.plan_spill(stacks, bottom, spill_);
  if (bottom + height < stacks.height) work.spill = &spill_;
  height = std::min(height, unit.tallest_tally());

  std::size_t slabs = 0;
  const auto add_levels = [&](const std::uint32_t* starts, const std::uint32_t* ends,
                              std::size_t from, std::size_t to) {
    for (std::size_t skipped = from; skipped < to; skipped += unit.slot_lanes) {
      for (std::size_t bucket = 0; bucket < unit.block_width; bucket += unit.slots()) {
        kernels_.transpose({stacks.sums, stacks.differences, starts + bucket, ends + bucket,
                            static_cast<std::uint32_t>(skipped)},
                           slab(slabs++));
      }
    }
  };
  add_levels(stacks.bounds.data(), &stacks.bounds[1], bottom, bottom + height);
  if (work.spill != nullptr) add_levels(spill_.starts.data(), spill_.ends.data(), 0, spill_.height);
  kernels_.tally(work, height, block);
  return work.spill != nullptr ? stacks.height : bottom + height;
}

}  // namespace nqueens::join
