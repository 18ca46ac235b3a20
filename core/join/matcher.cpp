#include "core/join/matcher.hpp"

#include "core/stop.hpp"

namespace nqueens::join {
namespace {

// With these starts, lane i of a slab is placement i of a list.
Places starts_without_gaps(VectorUnit unit) {
  Places starts{};
  for (std::size_t slot = 0; slot < unit.slots(); ++slot) {
    starts[slot] = static_cast<std::uint32_t>(slot % unit.bytes * lanes_per_byte +
                                              slot / unit.bytes * unit.slot_lanes);
  }
  return starts;
}

}  // namespace

Matcher::Matcher(const Kernels& kernels)
    : kernels_(kernels),
      stack_sieve_(kernels),
      list_sieve_(kernels),
      packed_starts_(starts_without_gaps(kernels.unit)) {
  slabs_.reserve(slabs_at_once * planes_per_slab * kernels.unit.bytes);
  masks_.reserve(slabs_at_once * masks_per_slab * kernels.unit.bytes);
}

void Matcher::tally(const Program& program, QuarterRows prefix, const Stacks& placements,
                    const Block& block, const std::stop_token& stop) {
  stack_sieve_.start(placements, prefix);
  for (const Leaf& leaf : program.leaves) {
    throw_if_stopped(stop);
    const Stacks& stacks = stack_sieve_.survivors(leaf.columns);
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
      for (std::size_t cell = 0; cell < unit.block_cells; cell += unit.slots()) {
        kernels_.transpose({stacks.sums, stacks.differences, starts + cell, ends + cell,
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

void Matcher::probe(const Program& program, std::span<const Leaf> leaves, const Group& group,
                    ListView placements, MatchCounter& counter, const std::stop_token& stop) {
  const std::size_t lanes = kernels_.unit.lanes();
  list_sieve_.start(placements, QuarterRows(group.prefix).subspan(group.avoided));
  for (const Leaf& leaf : leaves) {
    throw_if_stopped(stop);
    const auto [list, unsieved, is_as_before] =
        list_sieve_.survivors(leaf.columns >> 4 * group.avoided);
    const LeafWork work{&program, &leaf, slabs_.data(), masks_.data(), unsieved};
    if (is_as_before) {
      if (list.size > 0) kernels_.probe(work, 1, list.labels, counter);
      continue;
    }
    Places ends;
    ends.fill(static_cast<std::uint32_t>(list.size));
    for (std::size_t first = 0; first < list.size;) {
      throw_if_stopped(stop);
      const std::size_t left = divide_up(list.size - first, lanes);
      const std::size_t slabs = left / divide_up(left, slabs_at_once);
      const std::uint32_t* const labels = list.labels + first;
      for (std::size_t each = 0; each < slabs; ++each, first += lanes) {
        kernels_.transpose({list.sums, list.differences, packed_starts_.data(), ends.data(),
                            static_cast<std::uint32_t>(first)},
                           slab(each));
      }
      kernels_.probe(work, slabs, labels, counter);
    }
  }
}

}  // namespace nqueens::join
