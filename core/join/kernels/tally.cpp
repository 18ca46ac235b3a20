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

#include "core/join/kernels/counts-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using namespace nqueens::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

// The unit of work, a *part*, is half a slab if the halves of a byte are counted one by one. Short
// cells can then do without the last half.
constexpr std::size_t parts_per_slab = has_byte_popcount ? 1 : 2;
constexpr std::size_t lanes_per_part = lanes_per_byte / parts_per_slab;

// Narrow vectors go two abreast, which halves the work of reading entries.
constexpr std::size_t abreast = hn::MaxLanes(ByteTag()) < strip_cells ? 2 : 1;
constexpr std::size_t most_parts = slabs_at_once / abreast * parts_per_slab;

HWY_INLINE std::size_t block_cells() { return abreast * vector_bytes(); }

VectorUnit vector_unit() { return {vector_bytes(), block_cells(), lanes_per_part}; }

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

// Adds one pass's matches to their rows. The slabs lie level by level: with two abreast, slabs 0
// and 1 hold the first eight placements of each stack. A spill comes last.
template <std::size_t parts, bool has_spill, class Number>
struct Tallier {
  static constexpr std::size_t levels = divide_up(parts, parts_per_slab);
  static constexpr std::size_t slabs = (levels + (has_spill ? 1 : 0)) * abreast;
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
      for (const Entry entry : run) {
        sum = hn::Add(sum, count_spill(pass.matches(entry, levels * abreast + side), spill));
      }
      sum = counts_by_cell(sum, spill, side * vector_bytes());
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
      for (std::size_t at = 0; at < step; at += length) {
        any = hn::Or(any, add_run<length>(next + at));
      }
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
      static_assert(longest_run == 4);
      constexpr std::size_t longest = safe_entries < longest_run ? longest_run / 2 : longest_run;
      next = add_runs<longest>(next, pass.in_runs[2]);
      next = add_runs<3>(next, pass.in_runs[1]);
      next = add_runs<2>(next, pass.in_runs[0]);
    }
    next = add_runs<1, std::min<std::size_t>(safe_entries, 4)>(next, pass.end - next);
    add_runs<1>(next, pass.end - next);
  }

  PassWork pass;
  std::uint8_t* rows;  // from the pass's first
  const Block& block;
  const Spill::Map& spill;
};

template <std::size_t parts, bool has_spill, class Number>
HWY_NOINLINE void tally_parts(const LeafWork& work, const Block& block) {
  using Kernel = Tallier<parts, has_spill, Number>;
  const Spill::Map spill = has_spill ? work.spill->map : Spill::Map{};  // no store changes a copy
  const std::size_t row_bytes = Kernel::is_narrow ? strip_cells : block_cells();
  for_each_pass<Kernel::slabs>(work, [&](const PassWork pass) HWY_ATTR {
    Kernel{pass, block.counts + pass.first_row * row_bytes, block, spill}.add_all();
  });
}

template <class Number>
constexpr auto by_parts = []<std::size_t... i>(std::index_sequence<i...>) {
  return std::array{tally_parts<i + 1, false, Number>...};
}(std::make_index_sequence<most_parts>());

template <class Number>
constexpr auto by_levels_below_spill = []<std::size_t... i>(std::index_sequence<i...>) {
  return std::array{tally_parts<i * parts_per_slab, true, Number>...};
}(std::make_index_sequence<slabs_at_once / abreast>());

void tally_leaf(const LeafWork& work, std::size_t height, const Block& block) {
  const bool is_narrow = block.entries == nullptr;
  if (work.spill != nullptr) {
    const auto& kernels = is_narrow ? by_levels_below_spill<Narrow> : by_levels_below_spill<Wide>;
    return kernels[height / lanes_per_byte](work, block);
  }
  (is_narrow ? by_parts<Narrow> : by_parts<Wide>)[(height - 1) / lanes_per_part](work, block);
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
