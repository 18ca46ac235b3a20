// From a vector of matches to a count in each cell's byte. Compiled once for each target.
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

// Without a byte popcount, the halves of a byte are looked up in a table one by one.
inline constexpr bool has_byte_popcount = HWY_ARCH_ARM || HWY_TARGET <= HWY_AVX3_DL;

alignas(16) inline constexpr std::array<std::uint8_t, 16> bits_in_half{0, 1, 1, 2, 1, 2, 2, 3,
                                                                       1, 2, 2, 3, 2, 3, 3, 4};

// In each byte, the number of lanes that match. With `is_half`, only the low four can.
HWY_INLINE Bytes count_lanes(Bytes matches, bool is_half) {
  if constexpr (has_byte_popcount) return hn::PopulationCount(matches);
  const ByteTag d;
  const Bytes table = hn::LoadDup128(d, bits_in_half.data());
  if (is_half) return hn::TableLookupBytes(table, matches);
  const Bytes low = hn::Set(d, 0x0F);
  const Bytes high = hn::BitCast(d, hn::ShiftRight<4>(hn::BitCast(WordTag(), matches)));
  return hn::Add(hn::TableLookupBytes(table, hn::And(matches, low)),
                 hn::TableLookupBytes(table, hn::And(high, low)));
}

// A spill is counted in two steps, and a few entries' counts may be added up between them, to
// at most 255 in a word. `first` is the place in the spill of the vector's first byte. The
// constants say how far a count can be moved, and in which of its bytes a word's count ends up.
#if HWY_TARGET <= HWY_AVX3_DL
inline constexpr std::size_t cells_sharing_a_spill = 64;
inline constexpr std::size_t byte_with_word_count = 0;

HWY_INLINE Bytes count_spill(Bytes matches, const join::Spill::Map& spill) {
  const WordTag d;
  const WordMask is_whole = hn::Ne(hn::LoadU(d, spill.factors.data()), hn::Set(d, 1));
  return hn::BitCast(ByteTag(),
                     hn::IfThenElse(is_whole, hn::PopulationCount(hn::BitCast(d, matches)),
                                    hn::BitCast(d, hn::PopulationCount(matches))));
}

HWY_INLINE Bytes counts_by_cell(Bytes counts, const join::Spill::Map& spill, std::size_t first) {
  const Bytes byte_of = hn::LoadU(ByteTag(), &spill.byte_of[first]);
  const auto spills = hn::Ne(byte_of, hn::Set(ByteTag(), join::Spill::no_byte));
  return {_mm512_maskz_permutexvar_epi8(spills.raw, byte_of.raw, counts.raw)};
}
#else
inline constexpr std::size_t cells_sharing_a_spill = 16;
inline constexpr std::size_t byte_with_word_count = 3;

HWY_INLINE Bytes count_spill(Bytes matches, const join::Spill::Map& /*spill*/) {
  return count_lanes(matches, false);
}

HWY_INLINE Bytes counts_by_cell(Bytes counts, const join::Spill::Map& spill, std::size_t first) {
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
