// Vectors of 32-bit words, and packing their chosen lanes together. Compiled once for each target.
#if defined(NQUEENS_SIMD_WORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_SIMD_WORDS_INL
#undef NQUEENS_SIMD_WORDS_INL
#else
#define NQUEENS_SIMD_WORDS_INL
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "core/simd/dispatch.hpp"
#include "core/simd/pack_table.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// At most 512 bits, which is what buffers leave spare at their ends.
using WordTag = hn::CappedTag<std::uint32_t, 16>;
using Words = hn::Vec<WordTag>;
using WordMask = hn::Mask<WordTag>;

// Elsewhere a plain loop of its own is quicker: on Zen 3, a gather holds up the work around it.
inline constexpr bool gathers_quickly = HWY_TARGET <= HWY_AVX3 || HWY_TARGET == HWY_SVE;

// Bit i for lane i.
HWY_INLINE std::size_t bits_of_mask(WordMask mask) {
#if HWY_TARGET <= HWY_AVX3
  return mask.raw;
#else
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(WordTag(), mask, bits.data());
  return hn::MaxLanes(WordTag()) <= 8 ? bits[0] : bits[0] | std::size_t{bits[1]} << 8;
#endif
}

#if HWY_TARGET > HWY_AVX3 && HWY_TARGET != HWY_SVE
// Highway 1.0 emulates Compress with a table that g++ copies to the stack on every call, so the
// targets without such an instruction use one of our own.
HWY_INLINE Words numbers_of_lanes(std::size_t bits) {
  const hn::Rebind<std::uint8_t, WordTag> narrow;
  return hn::PromoteTo(WordTag(), hn::LoadU(narrow, kept_lanes[bits].data()));
}
#endif

// Writes a whole vector at `to`, with the kept lanes first.
HWY_INLINE void store_packed(Words words, WordMask keep, std::uint32_t* to) {
  const WordTag d;
#if HWY_TARGET <= HWY_AVX3 || HWY_TARGET == HWY_SVE
  // Not CompressStore: the instruction that packs straight to memory is very slow on Zen 4.
  hn::StoreU(hn::Compress(words, keep), d, to);
#else
  const Words lanes = numbers_of_lanes(bits_of_mask(keep));
  hn::StoreU(hn::TableLookupLanes(words, hn::IndicesFromVec(d, lanes)), d, to);
#endif
}

// All lanes if there are no more than `count`.
HWY_INLINE WordMask first_lanes(std::size_t count) {
  return hn::FirstN(WordTag(), std::min(count, hn::Lanes(WordTag())));
}

// Calls visit(at, in_use) for each vector of a list. in_use(mask) drops the lanes past its end.
template <class Visit>
HWY_INLINE void for_each_vector(std::size_t size, const Visit& visit) {
  const WordTag d;
  std::size_t at = 0;
  for (; at + hn::Lanes(d) < size; at += hn::Lanes(d)) {
    visit(at, [](WordMask lanes) HWY_ATTR { return lanes; });
  }
  visit(at, [&](WordMask lanes) HWY_ATTR { return hn::And(lanes, hn::FirstN(d, size - at)); });
}

HWY_INLINE WordMask is_zero(Words words) { return hn::Eq(words, hn::Zero(WordTag())); }
HWY_INLINE WordMask is_nonzero(Words words) { return hn::Ne(words, hn::Zero(WordTag())); }

// The position of each lane's single bit, read from the exponent of its value as a float.
HWY_INLINE Words bit_position(Words bit) {
  const WordTag d;
  const auto as_float =
      hn::ConvertTo(hn::RebindToFloat<WordTag>(), hn::BitCast(hn::RebindToSigned<WordTag>(), bit));
  const Words biased = hn::ShiftRight<23>(hn::BitCast(d, as_float));
  return hn::And(hn::Sub(biased, hn::Set(d, 127)), hn::Set(d, 31));
}

}  // namespace nqueens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
