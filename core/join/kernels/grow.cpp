// Growing: adding one row's queen to a list of states in every possible way, a vector at a time.
//
// Neighbouring states have different numbers of free squares, often none. So the states that have
// any are first packed into a list of *waiting* states, with their free squares in their labels:
//
//     a state's label:    |              | bucket | columns |
//     while it waits:     | bucket | columns | free squares |       the last two are equally wide
//
// Each *sweep* of that list makes one child of every state, on its lowest free square, and keeps
// the states that have more. So every vector is full, and no branch depends on a state.
#include "core/join/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/join/kernels/grow.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/simd/words-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using namespace nqueens::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

// Before AVX2, x86 can shift all lanes only by the same count. Elsewhere that form is the slower.
constexpr bool shifts_by_lane = HWY_TARGET != HWY_SSE4 && HWY_TARGET != HWY_SSSE3;

HWY_INLINE Words up(Words words, int bits) {
  if constexpr (!shifts_by_lane) return hn::ShiftLeftSame(words, bits);
  return hn::Shl(words, hn::Set(WordTag(), bits));
}

HWY_INLINE Words down(Words words, int bits) {
  if constexpr (!shifts_by_lane) return hn::ShiftRightSame(words, bits);
  return hn::Shr(words, hn::Set(WordTag(), bits));
}

// The last row needs no diagonals afterwards, so only its labels are kept.
template <bool is_last_row>
HWY_INLINE Enlisted keep_those_with_squares(const ListView parents, const GrowingRow next,
                                            const ListView waiting, std::size_t enough) {
  const WordTag d;
  const Words allowed = hn::Set(d, next.row.allowed);
  std::size_t at = 0;
  std::size_t size = waiting.size;
  for (; at < parents.size && size < enough; at += hn::Lanes(d)) {
    const Words sums = hn::Load(d, parents.sums + at);
    const Words differences = hn::Load(d, parents.differences + at);
    const Words labels = hn::Load(d, parents.labels + at);
    const Words attacked = hn::Or3(labels, down(sums, next.row.first_sum),
                                   down(differences, next.row.first_difference));
    const Words free = hn::AndNot(attacked, allowed);
    const WordMask keep = is_nonzero(free);
    if constexpr (!is_last_row) {
      store_packed(sums, keep, waiting.sums + size);
      store_packed(differences, keep, waiting.differences + size);
    }
    store_packed(hn::Or(up(labels, next.column_bits), free), keep, waiting.labels + size);
    size += hn::CountTrue(d, keep);
  }
  return {at, size};
}

Enlisted enlist_states(const ListView& parents, const GrowingRow& next, const ListView& waiting,
                       std::size_t enough) {
  return waiting.sums == nullptr ? keep_those_with_squares<true>(parents, next, waiting, enough)
                                 : keep_those_with_squares<false>(parents, next, waiting, enough);
}

// Returns how many states still wait. A child of the last row is only its place among the counts.
template <bool is_last_row>
HWY_INLINE std::size_t sweep(const ListView waiting, const GrowingRow next,
                             const ListView children) {
  const WordTag d;
  const Words squares = hn::Set(d, low_bits(next.column_bits));
  std::size_t kept = 0;
  for_each_vector(waiting.size, [&](std::size_t at, const auto& in_use) NQUEENS_INLINED {
    const Words label = hn::Load(d, waiting.labels + at);
    const Words later = hn::And(label, hn::Sub(label, hn::Set(d, 1)));
    const Words queen = hn::Xor(label, later);
    const Words child = hn::Or(down(label, next.column_bits), queen);
    const WordMask has_more = in_use(is_nonzero(hn::And(later, squares)));
    hn::Store(is_last_row ? hn::ShiftRight<1>(child) : child, d, children.labels + at);
    if constexpr (!is_last_row) {
      const Words sums = hn::Load(d, waiting.sums + at);
      const Words differences = hn::Load(d, waiting.differences + at);
      hn::Store(hn::Or(sums, up(queen, next.row.first_sum)), d, children.sums + at);
      hn::Store(hn::Or(differences, up(queen, next.row.first_difference)), d,
                children.differences + at);
      store_packed(sums, has_more, waiting.sums + kept);
      store_packed(differences, has_more, waiting.differences + kept);
    }
    store_packed(later, has_more, waiting.labels + kept);
    kept += hn::CountTrue(d, has_more);
  });
  return kept;
}

std::size_t grow_states(const ListView& waiting, const GrowingRow& next, const ListView& children) {
  const std::size_t kept = sweep<false>(waiting, next, children);
  hn::StoreU(hn::Set(WordTag(), label_of_no_state), WordTag(), children.labels + waiting.size);
  return kept;
}

HWY_NOINLINE void note_carry(std::vector<std::uint32_t>& carries, std::uint32_t place) {
  carries.push_back(place);
}

std::size_t count_last_row(const ListView& waiting, const GrowingRow& next, const ListView& scratch,
                           std::uint8_t* counts, std::vector<std::uint32_t>& carries) {
  const std::size_t kept = sweep<true>(waiting, next, scratch);
#pragma GCC unroll 8
  for (const std::uint32_t place : std::span(scratch.labels, waiting.size)) {
    if (++counts[place] == 0) [[unlikely]] {
      note_carry(carries, place);
    }
  }
  return kept;
}

using ByteTag = hn::Repartition<std::uint8_t, WordTag>;
using Bytes = hn::Vec<ByteTag>;

HWY_INLINE void interleave(Bytes& first, Bytes& second) {
  const Bytes lower = hn::InterleaveLower(ByteTag(), first, second);
  second = hn::InterleaveUpper(ByteTag(), first, second);
  first = lower;
}

// Interleaving 16 vectors that are 8 apart, then 4, 2 and 1 apart, transposes each 128 bits of
// them. This does two of those four steps, for four of the vectors.
HWY_INLINE void interleave_four(const std::uint8_t* from, std::size_t from_step, std::uint8_t* to,
                                std::size_t to_step) {
  const ByteTag d;
  Bytes v0 = hn::Load(d, from);
  Bytes v1 = hn::Load(d, from + from_step);
  Bytes v2 = hn::Load(d, from + 2 * from_step);
  Bytes v3 = hn::Load(d, from + 3 * from_step);
  interleave(v0, v2), interleave(v1, v3);
  interleave(v0, v1), interleave(v2, v3);
  hn::Store(v0, d, to);
  hn::Store(v1, d, to + to_step);
  hn::Store(v2, d, to + 2 * to_step);
  hn::Store(v3, d, to + 3 * to_step);
}

HWY_INLINE void transpose_and_clear(std::uint8_t* counts, std::size_t places, std::uint8_t* to) {
  static_assert(sheaf_width == 16);
  const ByteTag d;
  const std::size_t bytes = hn::Lanes(d);
  for (std::size_t place = 0; place < places; place += bytes, to += sheaf_width * bytes) {
    for (std::size_t i = 0; i < 4; ++i) {
      interleave_four(counts + i * places + place, 4 * places, to + i * bytes, 4 * bytes);
    }
    for (std::size_t i = 0; i < sheaf_width; i += 4) {
      interleave_four(to + i * bytes, bytes, to + i * bytes, bytes);
    }
  }
  std::fill_n(counts, sheaf_width * places, 0);
}

template <class Number>
HWY_INLINE void write_rows(const Harvest& harvest, std::size_t rows, Number* to) {
  const hn::CappedTag<std::uint8_t, sheaf_width> d;
  const auto own_lanes = hn::LoadU(d, harvest.own_lanes.data());
  const auto mirror_lanes = hn::LoadU(d, harvest.mirror_lanes.data());
  const std::uint8_t* const transposed = harvest.transposed;
  for (const Harvest::Row row : harvest.rows.first(rows)) {
    const auto counts =
        hn::Or(hn::TableLookupBytesOr0(hn::LoadU(d, transposed + row.own), own_lanes),
               hn::TableLookupBytesOr0(hn::LoadU(d, transposed + row.mirror), mirror_lanes));
    auto* const bytes = reinterpret_cast<std::uint8_t*>(to);
    __builtin_prefetch(to + 4 * tile_rows * strip_width, 1);
    if constexpr (std::is_same_v<Number, Narrow>) {
      hn::StoreU(counts, d, bytes);
    } else {
      hn::StoreU(hn::InterleaveLower(d, counts, hn::Zero(d)), d, bytes);
      hn::StoreU(hn::InterleaveUpper(d, counts, hn::Zero(d)), d, bytes + sheaf_width);
    }
    to += strip_width;
  }
}

void harvest_counts(std::uint8_t* counts, const Harvest& harvest, std::size_t rows,
                    const Tables& table) {
  transpose_and_clear(counts, harvest.places, harvest.transposed);
  if (table.is_narrow) return write_rows(harvest, rows, table.at<Narrow>(0, 0));
  write_rows(harvest, rows, table.at<Wide>(0, 0));
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_growing_kernels(Simd simd) {
  enlist = NQUEENS_DISPATCH(Enlist, enlist_states, simd);
  grow = NQUEENS_DISPATCH(Grow, grow_states, simd);
  count_matches = NQUEENS_DISPATCH(CountMatches, count_last_row, simd);
  harvest = NQUEENS_DISPATCH(HarvestCounts, harvest_counts, simd);
}
#endif
