#include "core/join/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/join/kernels/spill.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/join/kernels/counts-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using namespace nqueens::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

constexpr std::size_t most_slots_for_a_top = Spill::bytes_per_word;

// The levels of the tallest stack that one call of the tally can take.
constexpr std::size_t most_levels_in_a_stack =
    most_levels + (most_slots_for_a_top - 1) * slots_per_byte;

// For each number of levels, a bit for each stack that they do not hold.
using Taller = std::array<std::uint64_t, most_levels_in_a_stack + 1>;

HWY_INLINE Taller taller_than_levels(const Stacks& stacks, std::size_t bottom) {
  const WordTag d;
  const hn::RebindToSigned<WordTag> signed_words;
  const hn::Rebind<std::int8_t, WordTag> narrow;
  HWY_ALIGN std::array<std::int8_t, strip_cells> sizes;
  for (std::size_t cell = 0; cell < strip_cells; cell += hn::Lanes(d)) {
    const Words first =
        hn::Add(hn::LoadU(d, &stacks.bounds[cell]), hn::Set(d, static_cast<std::uint32_t>(bottom)));
    const Words size = hn::Sub(hn::LoadU(d, &stacks.bounds[cell + 1]), first);
    hn::StoreU(hn::DemoteTo(narrow, hn::BitCast(signed_words, size)), narrow, &sizes[cell]);
  }
  const hn::RebindToSigned<ByteTag> bytes;
  Taller taller;
  for (std::size_t cell = 0; cell < strip_cells; cell += hn::Lanes(bytes)) {
    const auto some = hn::Load(bytes, &sizes[cell]);
#pragma GCC unroll 16
    for (std::size_t levels = 0; levels < taller.size(); ++levels) {
      const auto height = hn::Set(bytes, static_cast<std::int8_t>(levels * lanes_per_slot));
      hn::StoreMaskBits(bytes, hn::Lt(height, some),
                        reinterpret_cast<std::uint8_t*>(&taller[levels]) + cell / 8);
    }
  }
  return taller;
}

// The cells whose tops take four slots, two and one.
struct Tops {
  std::uint64_t in_four, in_two, in_one;

  HWY_INLINE Tops(const Taller& taller, std::size_t below, std::size_t spill_levels)
      : in_four(taller[below + (adds_by_factor ? 2 : 1) * spill_levels]),
        in_two(taller[below + spill_levels] ^ in_four),
        in_one(taller[below] ^ taller[below + spill_levels]) {}

  [[nodiscard]] HWY_INLINE bool fit() const {
    std::size_t most_slots = 0;
#pragma GCC unroll 4
    for (std::size_t first = 0; first < strip_cells; first += cells_sharing_a_spill) {
      const std::uint64_t cells = low_bits<std::uint64_t>(cells_sharing_a_spill) << first;
      const std::size_t words =
          hwy::PopCount(in_four & cells) + divide_up(hwy::PopCount(in_two & cells), 2);
      most_slots =
          std::max(most_slots, words * Spill::bytes_per_word + hwy::PopCount(in_one & cells));
    }
    return most_slots <= cells_sharing_a_spill;
  }
};

// For each set of cells that share slots, the first that is still free.
using FreeSlots = std::array<std::size_t, strip_cells / cells_sharing_a_spill>;

// Gives each of the cells so many slots. A word has one factor, so other widths start a new one.
template <std::size_t width>
HWY_INLINE void give_slots(std::uint64_t cells, const Stacks& stacks, std::uint32_t height,
                           FreeSlots& free, Spill& spill) {
  const auto step = static_cast<std::uint32_t>(spill.height);
  for (const std::size_t cell : bits_of(cells)) {
    const std::size_t first = free[cell / cells_sharing_a_spill];
    free[cell / cells_sharing_a_spill] += width;
    const std::uint32_t start = stacks.bounds[cell] + height;
    const std::uint32_t end = stacks.bounds[cell + 1];
    for (std::uint32_t i = 0; i < width; ++i) {
      spill.starts[first + i] = start + i * step;
      spill.ends[first + i] = end;
    }
    if (width > 1) spill.map.factors[first / Spill::bytes_per_word] = Spill::factor_to_add(width);
    spill.map.byte_of[cell] =
        static_cast<std::uint8_t>(first % cells_sharing_a_spill + (adds_by_factor ? width - 1 : 0));
  }
  for (std::size_t& slot : free) slot = round_up(slot, Spill::bytes_per_word);
}

HWY_INLINE void lay_out(const Stacks& stacks, std::uint32_t height, Tops tops, Spill& spill) {
  for (std::size_t slot = 0; slot < strip_cells; slot += hn::Lanes(WordTag())) {
    hn::StoreU(hn::Zero(WordTag()), WordTag(), &spill.ends[slot]);
  }
  spill.map.factors.fill(1);
  spill.map.byte_of.fill(Spill::no_byte);
  FreeSlots free;
  for (std::size_t i = 0; i < free.size(); ++i) free[i] = i * cells_sharing_a_spill;
  give_slots<4>(tops.in_four, stacks, height, free, spill);
  give_slots<2>(tops.in_two, stacks, height, free, spill);
  give_slots<1>(tops.in_one, stacks, height, free, spill);
}

std::size_t plan_lowest_spill(const Stacks& stacks, std::size_t bottom, Spill& spill) {
  const std::size_t all = stacks.height - bottom;
  const std::size_t tallest = divide_up(all, lanes_per_slot);
  if (tallest < 2 || tallest > most_levels_in_a_stack) return all;
  const Taller taller = taller_than_levels(stacks, bottom);
  for (std::size_t levels = 1; levels < tallest && levels <= most_levels; ++levels) {
    for (std::size_t spilt = 1; spilt <= std::min(levels, slots_per_byte); ++spilt) {
      const std::size_t below = levels - spilt;
      if (below + most_slots_for_a_top * spilt < tallest) continue;
      if (const Tops tops(taller, below, spilt); tops.fit()) {
        spill.height = spilt * lanes_per_slot;
        lay_out(stacks, static_cast<std::uint32_t>(bottom + below * lanes_per_slot), tops, spill);
        return below * lanes_per_slot;
      }
    }
  }
  return all;
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_spill_kernel(Simd simd) {
  plan_spill = NQUEENS_DISPATCH(PlanSpill, plan_lowest_spill, simd);
}
#endif
