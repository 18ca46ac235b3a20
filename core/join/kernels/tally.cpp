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

// Only this target can move bytes across a whole vector with one instruction.
constexpr bool can_spill = HWY_TARGET <= HWY_AVX3_DL;

VectorUnit vector_unit() { return {vector_bytes(), block_cells(), lanes_per_part, can_spill}; }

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

HWY_NOINLINE void flush_full_rows(const Block& block, std::size_t first_row,
                                  std::span<const Entry> entries) {
  for (const Entry entry : entries) {
    const std::size_t row = first_row + row_of(entry);
    const std::uint8_t* const counts = block.counts + row * block_cells();
    const Bytes any = hn::Or(hn::Load(ByteTag(), counts),
                             hn::Load(ByteTag(), counts + block_cells() - vector_bytes()));
    if (has_reached_128(any)) flush_row(block, row);
  }
}

// Counts the matches in a spill, and moves each count to its cell's byte.
template <bool has_spill>
struct SpillCounter {
  explicit SpillCounter(const Spill* /*none*/) {}
};

#if HWY_TARGET <= HWY_AVX3_DL
template <>
struct SpillCounter<true> {
  explicit SpillCounter(const Spill* spill)
      : byte_of(hn::LoadU(ByteTag(), spill->byte_of.data())),
        cells(spill->cells),
        is_whole_word(first_lanes(spill->words)) {}

  [[nodiscard]] HWY_INLINE Bytes count(Bytes matches) const {
    const Words by_words = hn::PopulationCount(hn::BitCast(WordTag(), matches));
    const Words by_bytes = hn::BitCast(WordTag(), hn::PopulationCount(matches));
    return hn::BitCast(ByteTag(), hn::IfThenElse(is_whole_word, by_words, by_bytes));
  }

  [[nodiscard]] HWY_INLINE Bytes by_cell(Bytes counts) const {
    return {_mm512_maskz_permutexvar_epi8(cells, byte_of.raw, counts.raw)};
  }

  Bytes byte_of;
  std::uint64_t cells;
  WordMask is_whole_word;
};
#endif

// The slabs lie level by level: with two abreast, slabs 0 and 1 hold the first eight placements of
// each stack. A spill comes last.
template <std::size_t parts, bool has_spill, class Number>
struct Tallier {
  static constexpr std::size_t levels = divide_up(parts, parts_per_slab);
  static constexpr std::size_t slabs = levels * abreast + (has_spill ? 1 : 0);
  static constexpr bool is_narrow = std::is_same_v<Number, Narrow>;

  // With wide tables, counts are below 128 after each check. So many entries cannot wrap one.
  static constexpr std::size_t safe_entries =
      128 / (levels * lanes_per_byte + (has_spill ? tallest_spill : 0));

  [[nodiscard]] HWY_INLINE std::uint8_t* row(Entry entry) const {
    return rows + row_of(entry) * (is_narrow ? strip_cells : block_cells());
  }

  template <std::size_t length>
  [[nodiscard]] HWY_INLINE Bytes count(const std::array<Entry, length>& run,
                                       std::size_t side) const {
    Bytes sum = hn::Zero(ByteTag());
    if constexpr (has_spill) {
#pragma GCC unroll 4
      for (const Entry entry : run) sum = hn::Add(sum, spill.count(pass.matches(entry, levels)));
      sum = spill.by_cell(sum);
    }
#pragma GCC unroll 4
    for (const Entry entry : run) {
#pragma GCC unroll 8
      for (std::size_t level = 0; level != levels; ++level) {
        const bool is_half = (level + 1) * parts_per_slab > parts;
        sum = hn::Add(sum, count_lanes(pass.matches(entry, level * abreast + side), is_half));
      }
    }
    return sum;
  }

  // Returns the bits that are set in any of the row's new counts.
  template <std::size_t length>
  HWY_INLINE Bytes add_run(const Entry* first) const {
    const ByteTag d;
    __builtin_prefetch(row(first[entries_ahead]), 1);
    std::array<Entry, length> run;  // a copy, which no store can change
#pragma GCC unroll 4
    for (std::size_t i = 0; i < length; ++i) run[i] = first[i];
    Bytes any = hn::Zero(d);
#pragma GCC unroll 2
    for (std::size_t side = 0; side < abreast; ++side) {
      std::uint8_t* const counts = row(run[0]) + side * vector_bytes();
      const Bytes sum = is_narrow ? hn::SaturatedAdd(count(run, side), hn::Load(d, counts))
                                  : hn::Add(count(run, side), hn::Load(d, counts));
      hn::Store(sum, d, counts);
      any = hn::Or(any, sum);
    }
    return any;
  }

  // Takes `unchecked` runs between two checks, as often as it can. Returns the next entry.
  template <std::size_t length, std::size_t unchecked = 1>
  HWY_INLINE const Entry* add_runs(const Entry* next, std::size_t entries) const {
    constexpr std::size_t step = length * unchecked;
    static_assert(step <= safe_entries);
    for (const Entry* const end = next + entries / step * step; next != end; next += step) {
      Bytes any = hn::Zero(ByteTag());
#pragma GCC unroll 4
      for (std::size_t at = 0; at < step; at += length)
        any = hn::Or(any, add_run<length>(next + at));
      if (!is_narrow && has_reached_128(any)) [[unlikely]] {
        flush_full_rows(block, pass.first_row, {next, step});
      }
    }
    return next;
  }

  HWY_INLINE void add_all() const {
    const Entry* next = pass.begin;

    // With more slabs, adding to a row is too small a part of the work for runs to save time.
    if constexpr (slabs <= 2) {
      next = add_runs < safe_entries >= 4 ? 4 : 2 > (next, pass.in_runs[2]);
      next = add_runs<3>(next, pass.in_runs[1]);
      next = add_runs<2>(next, pass.in_runs[0]);
    }
    next = add_runs<1, std::min<std::size_t>(safe_entries, 4)>(next, pass.end - next);
    add_runs<1>(next, pass.end - next);
  }

  PassWork pass;
  std::uint8_t* rows;  // from the pass's first
  const Block& block;
  SpillCounter<has_spill> spill;
};

template <std::size_t parts, bool has_spill, class Number>
HWY_NOINLINE void tally_parts(const LeafWork& work, const Block& block) {
  using Kernel = Tallier<parts, has_spill, Number>;
  const SpillCounter<has_spill> spill(work.spill);
  const std::size_t row_bytes = Kernel::is_narrow ? strip_cells : block_cells();
  for_each_pass<Kernel::slabs>(work, [&](const PassWork pass) HWY_ATTR {
    Kernel{pass, block.counts + pass.first_row * row_bytes, block, spill}.add_all();
  });
}

// By the number of parts, from 0 with a spill and from 1 without.
template <bool has_spill, class Number>
constexpr auto by_parts = []<std::size_t... i>(std::index_sequence<i...>) {
  return std::array{tally_parts<i + (has_spill ? 0 : 1), has_spill, Number>...};
}(std::make_index_sequence<most_parts>());

void tally_leaf(const LeafWork& work, std::size_t height, const Block& block) {
  const bool is_narrow = block.entries == nullptr;
  const std::size_t parts = divide_up(height, lanes_per_part);
  if (can_spill && work.spill != nullptr) {
    return (is_narrow ? by_parts<can_spill, Narrow> : by_parts<can_spill, Wide>)[parts](work,
                                                                                        block);
  }
  (is_narrow ? by_parts<false, Narrow> : by_parts<false, Wide>)[parts - 1](work, block);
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
