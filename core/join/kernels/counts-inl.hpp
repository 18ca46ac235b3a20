// From a vector of matches to a count in each bucket's byte. Compiled once for each target.
#if defined(NQUEENS_JOIN_COUNTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_JOIN_COUNTS_INL
#undef NQUEENS_JOIN_COUNTS_INL
#else
#define NQUEENS_JOIN_COUNTS_INL
#endif

#include "core/join/kernels/masks-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::HWY_NAMESPACE {

template <int shift>
alignas(16) constexpr auto bits_in_half = [] {
  std::array<std::uint8_t, 16> counts{};
  for (unsigned half = 0; half < counts.size(); ++half) {
    counts[half] = static_cast<std::uint8_t>(std::popcount(half) << shift);
  }
  return counts;
}();

// In each byte, the number of lanes that match in its lower half (0) or its upper half (1), times
// 2 to the power `shift`.
template <int shift = 0>
HWY_INLINE Bytes count_half(Bytes matches, std::size_t half) {
  const ByteTag d;
  const Bytes table = hn::LoadDup128(d, bits_in_half<shift>.data());
  const Bytes upper = hn::BitCast(d, hn::ShiftRight<4>(hn::BitCast(WordTag(), matches)));
  return hn::TableLookupBytes(table, hn::And(half == 0 ? matches : upper, hn::Set(d, 0x0F)));
}

// The sum of count_half over the vectors get(0), get(1) and so on. Adding three of them lane by
// lane leaves two, the ones and the twos, and is quicker than counting both halves of the third.
template <std::size_t vectors, int shift = 0, class Get>
HWY_INLINE Bytes count_halves(const Get& get, std::size_t half) {
  if constexpr (vectors == 0) {
    return hn::Zero(ByteTag());
  } else {
    constexpr std::size_t additions = (vectors - 1) / 2;
    Bytes ones = get(0);
    std::array<decltype(get(0)), additions> twos;
#pragma GCC unroll 8
    for (std::size_t i = 0; i != additions; ++i) {
      const Bytes either = hn::Xor(ones, get(2 * i + 1));
      twos[i] = hn::OrAnd(hn::And(ones, get(2 * i + 1)), either, get(2 * i + 2));
      ones = hn::Xor(either, get(2 * i + 2));
    }
    const auto get_twos = [&](std::size_t i) NQUEENS_INLINED { return twos[i]; };
    const Bytes sum =
        hn::Add(count_half<shift>(ones, half), count_halves<additions, shift + 1>(get_twos, half));
    return vectors % 2 == 1 ? sum : hn::Add(sum, count_half<shift>(get(vectors - 1), half));
  }
}

// In each byte, the number of lanes that match. With `is_short`, only the first four can.
HWY_INLINE Bytes count_lanes(Bytes matches, bool is_short = false) {
  if constexpr (has_byte_popcount) return hn::PopulationCount(matches);
  if (is_short)
    return hn::TableLookupBytes(hn::LoadDup128(ByteTag(), bits_in_half<0>.data()), matches);
  return hn::Add(count_half(matches, 0), count_half(matches, 1));
}

// Half slots are so short that tall stacks need several levels of them in a spill.
inline constexpr std::size_t most_spill_levels = has_half_slots ? 4 : 1;

// A spill is counted in two steps, and a few instructions' counts may be added up between them, to
// at most 255 in a word. `first` is the place in the spill of the vector's first byte.
//
//     buckets_sharing_a_spill   a count can be moved only among this many neighbouring buckets
//     adds_by_factor            if true, a multiplication adds up a stack's two or four bytes into
//                               the last. If false, a popcount adds up four into the first
#if HWY_TARGET <= HWY_AVX3_DL
inline constexpr std::size_t buckets_sharing_a_spill = 64;
inline constexpr bool adds_by_factor = false;

HWY_INLINE Bytes count_spill(Bytes matches, const join::Spill::Map& spill) {
  const WordTag d;
  const WordMask is_whole = hn::Ne(hn::LoadU(d, spill.factors.data()), hn::Set(d, 1));
  return hn::BitCast(ByteTag(),
                     hn::IfThenElse(is_whole, hn::PopulationCount(hn::BitCast(d, matches)),
                                    hn::BitCast(d, hn::PopulationCount(matches))));
}

HWY_INLINE Bytes counts_by_bucket(Bytes counts, const join::Spill::Map& spill, std::size_t first) {
  const Bytes byte_of = hn::LoadU(ByteTag(), &spill.byte_of[first]);
  const auto spills = hn::Ne(byte_of, hn::Set(ByteTag(), join::Spill::no_byte));
  return {_mm512_maskz_permutexvar_epi8(spills.raw, byte_of.raw, counts.raw)};
}
#else
inline constexpr std::size_t buckets_sharing_a_spill = 16;
inline constexpr bool adds_by_factor = true;

HWY_INLINE Bytes count_spill(Bytes matches, const join::Spill::Map& /*spill*/) {
  return count_lanes(matches);
}

HWY_INLINE Bytes counts_by_bucket(Bytes counts, const join::Spill::Map& spill, std::size_t first) {
  const Words factors = hn::LoadU(WordTag(), &spill.factors[first / join::Spill::bytes_per_word]);
  const Words sums = hn::Mul(hn::BitCast(WordTag(), counts), factors);
  return hn::TableLookupBytesOr0(hn::BitCast(ByteTag(), sums),
                                 hn::LoadU(ByteTag(), &spill.byte_of[first]));
}
#endif

}  // namespace nqueens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
