// Making slabs: from a word of diagonals for each placement, to a plane of lanes for each diagonal.
#include "core/join/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/join/kernels/slabs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/join/kernels/masks-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using namespace nqueens::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

// Interleaves two vectors in units of the tag's lanes.
template <class Tag>
HWY_INLINE void interleave(Tag d, Words& first, Words& second) {
  const auto one = hn::BitCast(d, first);
  const auto other = hn::BitCast(d, second);
  first = hn::BitCast(WordTag(), hn::InterleaveLower(d, one, other));
  second = hn::BitCast(WordTag(), hn::InterleaveUpper(d, one, other));
}

#if HWY_TARGET == HWY_AVX3_DL
// This target can pick any bytes of two vectors, and transpose 8 × 8 bits, in one instruction each.
// So it takes half of the diagonals at a time, with 128 bits for each of four slots 16 apart:
//
//     picked:       | diagonals 0-7 of each of 8 placements | diagonals 8-15 of each |
//     transposed:   | the slot's byte of plane 0, of plane 1, ...       of plane 15 |
//
// Sixteen such vectors, transposed as bytes, are sixteen planes.
constexpr std::size_t square_size = 16;
using Square = std::array<Words, square_size>;

// For the lower diagonals, from four slots of 32 bytes. transpose_bits wants the last lane first.
alignas(max_vector_bytes) constexpr auto lower_picks = [] {
  std::array<std::uint8_t, max_vector_bytes> picks{};
  for (std::size_t at = 0; at < picks.size(); ++at) {
    const std::size_t slot = at / square_size;
    const std::size_t lane = 7 - at % lanes_per_byte;
    picks[at] = static_cast<std::uint8_t>(32 * slot + 4 * lane + at % square_size / lanes_per_byte);
  }
  return picks;
}();

// In each 64 bits, bit k of byte 7 − i moves to bit i of byte k: GFNI takes them as a matrix, and
// applies it to the eight unit vectors. It is assembly because Highway 1.0.3 does not enable GFNI.
HWY_INLINE Words transpose_bits(__m512i matrices) {
  const Words unit{_mm512_set1_epi64(static_cast<std::int64_t>(0x8040201008040201))};
  __asm__("vgf2p8affineqb $0, %0, %1, %0" : "+v"(matrices) : "v"(unit.raw));
  return {matrices};
}

// Interleaving vectors 8 apart, then 4, 2 and 1 apart, transposes their bytes.
HWY_INLINE void store_planes(Square& square, Words unused, std::uint32_t* planes) {
#pragma GCC unroll 4
  for (std::size_t apart = square_size / 2; apart > 0; apart /= 2) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < square_size; ++i) {
      if ((i & apart) == 0) interleave(ByteTag(), square[i], square[i + apart]);
    }
  }
#pragma GCC unroll 16
  for (std::size_t i = 0; i < square_size; ++i) {
    hn::Store(hn::Or(square[i], unused), WordTag(), planes + i * hn::Lanes(WordTag()));
  }
}

HWY_NOINLINE void transpose_direction(const std::uint32_t* list, const std::uint32_t* starts,
                                      const std::uint8_t* unused_lanes, std::uint32_t* planes) {
  const WordTag d;
  const auto two_slots = [&](std::size_t slot) NQUEENS_INLINED {
    const hn::Half<WordTag> half;
    return hn::Combine(d, hn::LoadU(half, list + starts[slot + square_size]),
                       hn::LoadU(half, list + starts[slot]));
  };
  const Bytes lower_bytes = hn::Load(ByteTag(), lower_picks.data());
  const Bytes upper_bytes = hn::Add(lower_bytes, hn::Set(ByteTag(), 2));
  Square lower;
  Square upper;
#pragma GCC unroll 16
  for (std::size_t slot = 0; slot < square_size; ++slot) {
    const Words first = two_slots(slot);
    const Words last = two_slots(slot + 2 * square_size);
    lower[slot] = transpose_bits(_mm512_permutex2var_epi8(first.raw, lower_bytes.raw, last.raw));
    upper[slot] = transpose_bits(_mm512_permutex2var_epi8(first.raw, upper_bytes.raw, last.raw));
  }
  const Words unused = hn::BitCast(d, hn::Load(ByteTag(), unused_lanes));
  store_planes(lower, unused, planes);
  store_planes(upper, unused, planes + square_size * hn::Lanes(d));
}
#else
// Each 128 bits of a vector work by themselves, on 16 of the slab's bytes, so this suits any vector
// width. For each direction of diagonals:
//
//     1. take four bytes' placements, and gather the same eight diagonals of each into one word
//     2. transpose the 8 × 8 bits of placements and diagonals
//     3. put the four such words of each diagonal side by side

// Exchanges the upper `width` bits of each group in `low` with the lower ones in `high`.
template <int width>
HWY_INLINE void swap_blocks(Words& low, Words& high) {
  const Words lower_halves = hn::Set(WordTag(), 0xFFFFFFFFU / ((1U << width) + 1));
  const Words change = hn::And(hn::Xor(hn::ShiftRight<width>(low), high), lower_halves);
  high = hn::Xor(high, change);
  low = hn::Xor(low, hn::ShiftLeft<width>(change));
}

// Vector i gets the i-th quarter of each of the four, interleaved.
template <class Tag>
HWY_INLINE void interleave(Tag d, Words& v0, Words& v1, Words& v2, Words& v3) {
  interleave(d, v0, v2), interleave(d, v1, v3);
  interleave(d, v0, v1), interleave(d, v2, v3);
}

constexpr std::size_t bytes_per_piece = 16;
constexpr std::size_t words_per_piece = 4;

// Four placements for the same byte of each 128 bits.
HWY_INLINE Words load_pieces(const std::uint32_t* list, const std::uint32_t* starts) {
  const WordTag d;
  Words pieces = hn::LoadDup128(d, list + starts[0]);
#pragma GCC unroll 3
  for (std::size_t piece = 1; piece < hn::Lanes(d) / words_per_piece; ++piece) {
    pieces = hn::IfThenElse(hn::Not(hn::FirstN(d, piece * words_per_piece)),
                            hn::LoadDup128(d, list + starts[piece * bytes_per_piece]), pieces);
  }
  return pieces;
}

// Steps 1 and 2. Word q of the r-th vector written is diagonal 8q + r, for the four bytes.
HWY_INLINE void transpose_four_bytes(const std::uint32_t* list, const std::uint32_t* starts,
                                     std::uint32_t* to) {
  const auto load = [&](std::size_t byte, std::size_t half) HWY_ATTR {
    return has_half_slots ? load_pieces(list, starts + half * vector_bytes() + byte)
                          : load_pieces(list + half * words_per_piece, starts + byte);
  };
  // NOLINTBEGIN(*-isolate-declaration)
  Words v0 = load(0, 0), v4 = load(0, 1), v1 = load(1, 0), v5 = load(1, 1);
  Words v2 = load(2, 0), v6 = load(2, 1), v3 = load(3, 0), v7 = load(3, 1);
  // NOLINTEND(*-isolate-declaration)
  interleave(ByteTag(), v0, v1, v2, v3);
  interleave(ByteTag(), v4, v5, v6, v7);
  swap_blocks<4>(v0, v4), swap_blocks<4>(v1, v5), swap_blocks<4>(v2, v6), swap_blocks<4>(v3, v7);
  swap_blocks<2>(v0, v2), swap_blocks<2>(v1, v3), swap_blocks<2>(v4, v6), swap_blocks<2>(v5, v7);
  swap_blocks<1>(v0, v1), swap_blocks<1>(v2, v3), swap_blocks<1>(v4, v5), swap_blocks<1>(v6, v7);
  const auto store = [&](Words vector, std::size_t place) HWY_ATTR {
    hn::Store(vector, WordTag(), to + place * hn::Lanes(WordTag()));
  };
  store(v0, 0), store(v1, 1), store(v2, 2), store(v3, 3);
  store(v4, 4), store(v5, 5), store(v6, 6), store(v7, 7);
}

// With a vector for an argument, g++ would return without vzeroupper, and the caller's next SSE
// instruction would stall.
HWY_NOINLINE void transpose_direction(const std::uint32_t* list, const std::uint32_t* starts,
                                      const std::uint8_t* unused_lanes, std::uint32_t* planes) {
  const WordTag d;
  const std::size_t stride = lanes_per_byte * hn::Lanes(d);
  for (std::size_t q = 0; q < 4; ++q) {
    transpose_four_bytes(list, starts + 4 * q, planes + q * stride);
  }
  const Words unused = hn::BitCast(d, hn::Load(ByteTag(), unused_lanes));
  for (std::uint32_t* plane = planes; plane != planes + stride; plane += hn::Lanes(d)) {
    const auto load = [&](std::size_t q) HWY_ATTR { return hn::Load(d, plane + q * stride); };
    const auto store = [&](Words vector, std::size_t q)
                           HWY_ATTR { hn::Store(hn::Or(vector, unused), d, plane + q * stride); };
    Words v0 = load(0), v1 = load(1), v2 = load(2), v3 = load(3);  // NOLINT(*-isolate-declaration)
    interleave(d, v0, v1, v2, v3);
    store(v0, 0), store(v1, 1), store(v2, 2), store(v3, 3);
  }
}
#endif

alignas(16) constexpr std::array<std::uint8_t, 16> lanes_past_size{0xFF, 0xFE, 0xFC, 0xF8,
                                                                   0xF0, 0xE0, 0xC0, 0x80};

// The unused lanes of slots with these sizes.
HWY_INLINE Bytes lanes_past(const std::uint8_t* sizes) {
  const ByteTag d;
  const Bytes table = hn::LoadDup128(d, lanes_past_size.data());
  const Bytes lanes = hn::TableLookupBytes(table, hn::Load(d, sizes));
  if constexpr (!has_half_slots) return lanes;
  const Bytes upper_ends = hn::Add(hn::Load(d, sizes + vector_bytes()), hn::Set(d, lanes_per_slot));
  return hn::OrAnd(hn::TableLookupBytes(table, upper_ends), lanes, hn::Set(d, 0x0F));
}

alignas(max_vector_bytes) constexpr std::array<std::uint8_t, max_vector_bytes> no_lanes{};

// A square lies on a sum and on a difference, so it is enough for unused lanes to take every sum.
void transpose_draft(const Draft& draft, std::uint8_t* slab) {
  const WordTag d;
  const hn::Rebind<std::uint8_t, WordTag> narrow;
  HWY_ALIGN std::array<std::uint32_t, max_vector_bytes> starts;
  HWY_ALIGN std::array<std::uint8_t, max_vector_bytes> sizes;
  for (std::size_t slot = 0; slot < slots_per_byte * vector_bytes(); slot += hn::Lanes(d)) {
    const Words ends = hn::LoadU(d, draft.ends + slot);
    const Words first =
        hn::Min(hn::Add(hn::LoadU(d, draft.starts + slot), hn::Set(d, draft.skipped)), ends);
    hn::Store(first, d, &starts[slot]);
    hn::StoreU(hn::U8FromU32(hn::Min(hn::Sub(ends, first), hn::Set(d, lanes_per_slot))), narrow,
               &sizes[slot]);
  }
  auto* const planes = reinterpret_cast<std::uint32_t*>(slab);
  transpose_direction(draft.differences, starts.data(), no_lanes.data(),
                      planes + max_count_size * hn::Lanes(d));
  hn::Store(lanes_past(sizes.data()), ByteTag(), sizes.data());
  transpose_direction(draft.sums, starts.data(), sizes.data(), planes);
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_slab_kernel(Simd simd) {
  transpose = NQUEENS_DISPATCH(Transpose, transpose_draft, simd);
}
#endif
