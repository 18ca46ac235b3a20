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
    most_levels + (most_slots_for_a_top - 1) * most_spill_levels;

// What is left of each stack from `bottom` up, in a byte. It is negative for a shorter stack.
class Sizes {
 public:
  static_assert(most_levels_in_a_stack * lanes_per_slot <= INT8_MAX);

  HWY_INLINE Sizes(const Stacks& stacks, std::size_t bottom) {
    const WordTag d;
    const hn::RebindToSigned<WordTag> signed_words;
    const hn::Rebind<std::int8_t, WordTag> narrow;
    const Words skipped = hn::Set(d, static_cast<std::uint32_t>(bottom));
    for (std::size_t bucket = 0; bucket < strip_width; bucket += hn::Lanes(d)) {
      const Words first = hn::Add(hn::LoadU(d, &stacks.bounds[bucket]), skipped);
      const Words size = hn::Sub(hn::LoadU(d, &stacks.bounds[bucket + 1]), first);
      hn::StoreU(hn::DemoteTo(narrow, hn::BitCast(signed_words, size)), narrow, &sizes_[bucket]);
    }
  }

  // A bit for each stack.
  [[nodiscard]] HWY_INLINE std::uint64_t taller_than(std::size_t levels) const {
    const hn::RebindToSigned<ByteTag> d;
    const auto height = hn::Set(d, static_cast<std::int8_t>(levels * lanes_per_slot));
    std::uint64_t taller = 0;
#pragma GCC unroll 4
    for (std::size_t bucket = 0; bucket < strip_width; bucket += hn::Lanes(d)) {
      std::uint64_t some = 0;
      hn::StoreMaskBits(d, hn::Lt(height, hn::LoadU(d, &sizes_[bucket])),
                        reinterpret_cast<std::uint8_t*>(&some));
      taller |= some << bucket;
    }
    return taller;
  }

 private:
  std::array<std::int8_t, strip_width> sizes_;
};

// The buckets whose tops take four slots, two and one.
struct Tops {
  std::uint64_t in_four, in_two, in_one;

  static HWY_INLINE Tops of(const Sizes& sizes, std::size_t below, std::size_t spill_levels) {
    const std::uint64_t over_one = sizes.taller_than(below + spill_levels);
    const std::uint64_t over_two =
        adds_by_factor ? sizes.taller_than(below + 2 * spill_levels) : over_one;
    return {over_two, over_one ^ over_two, sizes.taller_than(below) ^ over_one};
  }

  [[nodiscard]] HWY_INLINE bool fit() const {
    std::size_t most_slots = 0;
#pragma GCC unroll 4
    for (std::size_t first = 0; first < strip_width; first += buckets_sharing_a_spill) {
      const std::uint64_t buckets = low_bits<std::uint64_t>(buckets_sharing_a_spill) << first;
      const std::size_t words =
          hwy::PopCount(in_four & buckets) + divide_up(hwy::PopCount(in_two & buckets), 2);
      most_slots =
          std::max(most_slots, words * Spill::bytes_per_word + hwy::PopCount(in_one & buckets));
    }
    return most_slots <= buckets_sharing_a_spill;
  }
};

// How many slots each set of sharing buckets has used, as a number at the bit of its first bucket.
// In an array, each stack would wait for the stores of the one before.
//
//     bit  63        48 47        32 31        16 15         0
//         | buckets 48-63 | buckets 32-47 | buckets 16-31 | buckets 0-15 |
using UsedSlots = std::uint64_t;

constexpr UsedSlots in_every_set(UsedSlots slots) {
  return slots * (~UsedSlots{0} / low_bits<UsedSlots>(buckets_sharing_a_spill));
}

// Gives each of the buckets `width` slots. A word has one factor, so other widths start a new one.
template <std::size_t width>
HWY_INLINE void give_slots(std::uint64_t buckets, const Stacks& stacks, std::uint32_t height,
                           UsedSlots& used, Spill& spill) {
  const auto step = static_cast<std::uint32_t>(spill.height);
  for (const std::size_t bucket : bits_of(buckets)) {
    const std::size_t first_bucket = bucket - bucket % buckets_sharing_a_spill;
    const std::size_t in_set = used >> first_bucket & 0xFF;
    const std::size_t first = first_bucket + in_set;
    used += UsedSlots{width} << first_bucket;
    const std::uint32_t start = stacks.bounds[bucket] + height;
    const std::uint32_t end = stacks.bounds[bucket + 1];
    for (std::uint32_t i = 0; i < width; ++i) {
      spill.starts[first + i] = start + i * step;
      spill.ends[first + i] = end;
    }
    if (width > 1) spill.map.factors[first / Spill::bytes_per_word] = Spill::factor_to_add(width);
    spill.map.byte_of[bucket] =
        static_cast<std::uint8_t>(in_set + (adds_by_factor ? width - 1 : 0));
  }
  constexpr UsedSlots in_word = in_every_set(Spill::bytes_per_word - 1);
  used = (used + in_word) & ~in_word;
}

HWY_INLINE void lay_out(const Stacks& stacks, std::uint32_t height, Tops tops, Spill& spill) {
#pragma GCC unroll 16  // or g++ would clear them with a slow string instruction
  for (std::size_t slot = 0; slot < strip_width; slot += hn::Lanes(WordTag())) {
    hn::StoreU(hn::Zero(WordTag()), WordTag(), &spill.ends[slot]);
  }
  spill.map.factors.fill(1);
  spill.map.byte_of.fill(Spill::no_byte);
  UsedSlots used = 0;
  give_slots<4>(tops.in_four, stacks, height, used, spill);
  give_slots<2>(tops.in_two, stacks, height, used, spill);
  give_slots<1>(tops.in_one, stacks, height, used, spill);
}

std::size_t plan_lowest_spill(const Stacks& stacks, std::size_t bottom, Spill& spill) {
  const std::size_t all = stacks.height - bottom;
  const std::size_t tallest = divide_up(all, lanes_per_slot);
  if (tallest < 2 || tallest > most_levels_in_a_stack) return all;
  const Sizes sizes(stacks, bottom);
  for (std::size_t levels = 1; levels < tallest && levels <= most_levels; ++levels) {
    for (std::size_t spilt = 1; spilt <= std::min(levels, most_spill_levels); ++spilt) {
      const std::size_t below = levels - spilt;
      if (below + most_slots_for_a_top * spilt < tallest) continue;
      if (const Tops tops = Tops::of(sizes, below, spilt); tops.fit()) {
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
