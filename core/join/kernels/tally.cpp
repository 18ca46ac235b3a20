// The tally: each byte of a slab belongs to one cell, so a byte-wise popcount of an entry's matches
// adds straight into a row of counts. The cost does not depend on the number of matches.
//
//     cell                   0          1          2
//     head & tail        00000101   00000000   00100000   ...
//     added to the row       2          0          1
#include "core/join/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/join/kernels/tally.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/join/kernels/masks-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using namespace nqueens::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

// Without a byte popcount, the halves of a byte are looked up in a table one by one. The unit of
// work, a *part*, is then half a slab, so that short cells can do without the last half.
constexpr bool has_byte_popcount = HWY_ARCH_ARM || HWY_TARGET <= HWY_AVX3_DL;
constexpr std::size_t parts_per_slab = has_byte_popcount ? 1 : 2;
constexpr std::size_t lanes_per_part = lanes_per_byte / parts_per_slab;

// Narrow vectors go two abreast, which halves the work of reading entries.
constexpr std::size_t abreast = hn::MaxLanes(ByteTag()) < strip_cells ? 2 : 1;
constexpr std::size_t most_parts = slabs_at_once / abreast * parts_per_slab;

HWY_INLINE std::size_t block_cells() { return abreast * vector_bytes(); }

VectorUnit vector_unit() { return {vector_bytes(), block_cells(), lanes_per_part}; }

alignas(16) constexpr std::array<std::uint8_t, 16> bits_in_half{0, 1, 1, 2, 1, 2, 2, 3,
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

HWY_INLINE void flush_row(const Block block, std::size_t row) {
  const hn::Repartition<std::uint16_t, ByteTag> wide;
  const hn::Half<ByteTag> half;
  std::uint8_t* const counts = block.counts + row * block_cells();
  std::uint16_t* const entries = block.entries + row * strip_cells;
  const bool is_started = std::exchange(block.started[row], 1) != 0;
  for (std::size_t at = 0; at < block_cells(); at += hn::Lanes(half)) {
    auto sums = hn::PromoteTo(wide, hn::Load(half, counts + at));
    if (is_started) sums = hn::SaturatedAdd(sums, hn::Load(wide, entries + at));
    hn::Store(sums, wide, entries + at);
    hn::Store(hn::Zero(half), half, counts + at);
  }
}

void flush_counts(const Block& block, std::size_t first_row, std::size_t rows) {
  const Block copy = block;  // which no store can change
  const std::size_t end = first_row + rows;
  for (std::size_t row = first_row; row < end; ++row) {
    const std::uint16_t* const later = copy.entries + (row + tile_rows) * strip_cells;
    __builtin_prefetch(later, 1);
    __builtin_prefetch(later + strip_cells / 2, 1);
    flush_row(copy, row);
  }
}

HWY_INLINE bool has_reached_128(Bytes counts) {
  const hn::RebindToSigned<ByteTag> d;
  return !hn::AllFalse(d, hn::Lt(hn::BitCast(d, counts), hn::Zero(d)));
}

// Adds the matches of each run to its row, and returns the next entry. The slabs lie level by
// level: with two abreast, slabs 0 and 1 hold the first eight placements of each stack.
template <std::size_t parts, class Number, std::size_t length>
HWY_INLINE const Entry* tally_runs(const PassWork pass, const Entry* run, std::size_t entries,
                                   const Block& block) {
  constexpr std::size_t levels = divide_up(parts, parts_per_slab);
  constexpr bool is_narrow = std::is_same_v<Number, Narrow>;

  // With wide tables, every count is below 128 between runs, and one adds too little to wrap it.
  static_assert(length * levels * lanes_per_byte <= 128);

  const ByteTag d;
  const std::size_t row_bytes = is_narrow ? strip_cells : block_cells();
  std::uint8_t* const rows = block.counts + pass.first_row * row_bytes;
  for (const Entry* const end = run + entries; run != end; run += length) {
    __builtin_prefetch(rows + row_of(run[entries_ahead]) * row_bytes, 1);
    const Entry first = *run;
    std::uint8_t* const row = rows + row_of(first) * row_bytes;
    Bytes any = hn::Zero(d);
#pragma GCC unroll 2
    for (std::size_t side = 0; side < abreast; ++side) {
      Bytes sum = hn::Zero(d);
#pragma GCC unroll 8
      for (std::size_t i = 0; i < length * levels; ++i) {
        const Entry entry = i < levels ? first : run[i / levels];
        const std::size_t level = i % levels;
        const bool is_half = (level + 1) * parts_per_slab > parts;
        sum = hn::Add(sum, count_lanes(pass.matches(entry, level * abreast + side), is_half));
      }
      const Bytes before = hn::Load(d, row + side * vector_bytes());
      sum = is_narrow ? hn::SaturatedAdd(sum, before) : hn::Add(sum, before);
      hn::Store(sum, d, row + side * vector_bytes());
      any = hn::Or(any, sum);
    }
    if (!is_narrow && has_reached_128(any)) [[unlikely]] {
      flush_row(block, pass.first_row + row_of(first));
    }
  }
  return run;
}

template <std::size_t parts, class Number>
HWY_NOINLINE void tally_parts(const LeafWork& work, const Block& block) {
  constexpr std::size_t slabs = divide_up(parts, parts_per_slab) * abreast;
  for_each_pass<slabs>(work, [&](const PassWork pass) HWY_ATTR {
    const Entry* next = pass.begin;

    // With more slabs, adding to a row is too small a part of the work for runs to save time.
    if constexpr (slabs <= 2) {
      next = tally_runs<parts, Number, 4>(pass, next, pass.in_runs[2], block);
      next = tally_runs<parts, Number, 3>(pass, next, pass.in_runs[1], block);
      next = tally_runs<parts, Number, 2>(pass, next, pass.in_runs[0], block);
    }
    tally_runs<parts, Number, 1>(pass, next, pass.end - next, block);
  });
}

template <class Number>
constexpr auto by_parts = []<std::size_t... i>(std::index_sequence<i...>) {
  return std::array{tally_parts<i + 1, Number>...};
}(std::make_index_sequence<most_parts>());

void tally_leaf(const LeafWork& work, std::size_t height, const Block& block) {
  const auto& kernels = block.entries == nullptr ? by_parts<Narrow> : by_parts<Wide>;
  kernels[(height - 1) / lanes_per_part](work, block);
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_tally_kernels(Simd simd) {
  unit = NQUEENS_DISPATCH(VectorUnit(), vector_unit, simd)();
  tally = NQUEENS_DISPATCH(Tally, tally_leaf, simd);
  flush = NQUEENS_DISPATCH(Flush, flush_counts, simd);
}
#endif
