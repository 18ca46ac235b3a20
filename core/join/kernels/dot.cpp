// The sum of white matches × black matches. One table's rows are the other's columns, so tiles of
// 8 × 8 entries are transposed in registers on the way.
#include "core/join/kernels/kernels.hpp"
#include "core/join/task_sum.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/join/kernels/dot.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/simd/words-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using namespace nqueens::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

// Each 128 bits of a vector hold a row of their own tile.
constexpr std::size_t tile_size = 8;
using RowTag = hn::CappedTag<std::int16_t, HWY_HAVE_SCALABLE ? tile_size : tile_rows>;
using Row = hn::Vec<RowTag>;
using SumTag = hn::Repartition<std::int32_t, RowTag>;
using Sums = hn::Vec<SumTag>;

// A weighted entry must fit a signed lane, and a tile's products, 16 to a lane, must fit 32 bits.
static_assert(max_dot_entry * max_column_weight <= 0x7FFF);
static_assert(16ULL * max_dot_entry * max_dot_entry * max_column_weight <= 0xFFFFFFFF);

template <class Tag>
HWY_INLINE hn::Vec<Tag> load_entries(Tag d, const Wide* entries) {
  return hn::BitCast(d, hn::LoadU(hn::RebindToUnsigned<Tag>(), entries));
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> load_entries(Tag d, const Narrow* entries) {
  return hn::PromoteTo(d, hn::LoadU(hn::Rebind<Narrow, Tag>(), entries));
}

// The same row of each of the tiles, which lie one under another.
template <class Tag, class Number>
HWY_INLINE hn::Vec<Tag> load_from_tiles(Tag d, const Number* entries) {
  if constexpr (hn::MaxLanes(Tag()) == tile_size) {
    return load_entries(d, entries);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(d, load_entries(half, entries + tile_size * strip_width),
                       load_entries(half, entries));
  }
}

HWY_INLINE Row larger(Row one, Row other) {
  const hn::RebindToUnsigned<RowTag> d;
  return hn::BitCast(RowTag(), hn::Max(hn::BitCast(d, one), hn::BitCast(d, other)));
}

HWY_INLINE void interleave(Row& first, Row& second) {
  const Row lower = hn::InterleaveLower(RowTag(), first, second);
  second = hn::InterleaveUpper(RowTag(), first, second);
  first = lower;
}

// Four sums that together hold the tile's products. `seen` keeps the largest entries.
template <class Number>
HWY_INLINE Sums dot_tile(const WeightedTable& one, std::size_t i, const WeightedTable& other,
                         std::size_t j, Row& seen) {
  const Number* const tile = one.table.at<Number>(i, j);
  const Number* const other_tile = other.table.at<Number>(j, i);
  const auto load = [&](std::size_t row)
                        HWY_ATTR { return load_from_tiles(RowTag(), tile + row * strip_width); };
  Row r0 = load(0), r1 = load(1), r2 = load(2), r3 = load(3);  // NOLINT(*-isolate-declaration)
  Row r4 = load(4), r5 = load(5), r6 = load(6), r7 = load(7);  // NOLINT(*-isolate-declaration)

  // Interleaving rows 4 apart, then 2 apart, then neighbours, transposes them.
  interleave(r0, r4), interleave(r1, r5), interleave(r2, r6), interleave(r3, r7);
  interleave(r0, r2), interleave(r1, r3), interleave(r4, r6), interleave(r5, r7);
  interleave(r0, r1), interleave(r2, r3), interleave(r4, r5), interleave(r6, r7);

  const Row weights = load_entries(RowTag(), &one.row_weights[i]);
  Sums sums = hn::Zero(SumTag());
  Sums more_sums = hn::Zero(SumTag());
  const auto add = [&](std::size_t row, Row transposed) HWY_ATTR {
    const Row entries = load_entries(RowTag(), other_tile + row * strip_width);
    const Row limit = hn::Set(RowTag(), static_cast<std::int16_t>(other.row_weights[j + row]));
    seen = larger(seen, larger(entries, transposed));
    Sums products =
        hn::ReorderWidenMulAccumulate(SumTag(), hn::Mul(entries, hn::Min(weights, limit)),
                                      transposed, hn::Zero(SumTag()), more_sums);
#if HWY_ARCH_X86
    // Highway 1.0 allows AVX-VNNI with AVX-512, but Zen 4 and Ice Lake lack it. This keeps the
    // compiler from fusing the product and the sum into one of its instructions.
    __asm__("" : "+x"(products.raw));
#endif
    sums = hn::Add(sums, products);
  };
  add(0, r0), add(1, r1), add(2, r2), add(3, r3), add(4, r4), add(5, r5), add(6, r6), add(7, r7);
  return hn::RearrangeToOddPlusEven(sums, more_sums);
}

template <class Number>
HWY_INLINE void prefetch_rows(const Number* entries) {
  constexpr std::size_t entries_per_line = 64 / sizeof(Number);
  for (std::size_t at = 0; at < tile_size * strip_width; at += entries_per_line) {
    __builtin_prefetch(entries + at);
  }
}

template <class Number>
std::optional<std::uint64_t> dot_of(const WeightedTable& one, const WeightedTable& other,
                                    Wide largest) {
  const hn::Repartition<std::uint64_t, RowTag> wide;
  auto total = hn::Zero(wide);
  Row seen = hn::Zero(RowTag());
  for (std::size_t first = 0; first < one.row_weights.size(); first += strip_width) {
    const std::size_t last = std::min(one.row_weights.size(), first + strip_width);
    for (std::size_t j = 0; j < other.row_weights.size(); j += tile_size) {
      // `one` is read in squares of 64 × 64, and each is fetched during the one before.
      if (const std::size_t next = j / strip_width * strip_width + strip_width;
          next < other.row_weights.size()) {
        prefetch_rows(
            one.table.at<Number>(std::min(first + j % strip_width, last - tile_size), next));
      }
      for (std::size_t i = first; i < last; i += hn::Lanes(RowTag())) {
        const auto pairs = hn::BitCast(wide, dot_tile<Number>(one, i, other, j, seen));
        total = hn::Add(total, hn::ShiftRight<32>(pairs));
        total = hn::Add(total, hn::And(pairs, hn::Set(wide, 0xFFFFFFFF)));
      }
    }
  }
  const Row limit = hn::Set(RowTag(), static_cast<std::int16_t>(largest));
  if (!hn::AllTrue(RowTag(), hn::Eq(larger(seen, limit), limit))) return std::nullopt;
  return hn::GetLane(hn::SumOfLanes(wide, total));
}

std::optional<std::uint64_t> dot_tables(const WeightedTable& one, const WeightedTable& other,
                                        Wide largest) {
  return (one.table.is_narrow ? dot_of<Narrow> : dot_of<Wide>)(one, other, largest);
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_dot_kernel(Simd simd) {
  dot = NQUEENS_DISPATCH(Dot, dot_tables, simd);
}
#endif
