// The tally: each byte of a slab belongs to one cell, so a byte-wise popcount of an entry's matches
// adds straight into a row of the table. The cost does not depend on the number of matches.
//
// One block at a time is counted in bytes, which keeps its rows in cache, and flushed into the
// table's 16 bits. A byte that reaches 255 may have lost counts, so the block starts again and
// flushes more often. A run has at most two entries in a cell, so flushing after each is always
// enough.
#include "core/join/kernels/kernels.hpp"
#include "core/plan.hpp"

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
// work is then half a slab, so that a block whose cells are short can do without the last half.
constexpr bool has_byte_popcount = (HWY_TARGET & (HWY_AVX3_DL | HWY_SVE | NQUEENS_NEON)) != 0;
constexpr std::size_t parts_per_slab = has_byte_popcount ? 1 : 2;
constexpr std::uint32_t rows_per_part = draft_rows / parts_per_slab;

// A head serves a whole run, so it is the cheaper place to hide the other half of each byte.
template <std::size_t part>
HWY_INLINE Bytes only_part(Bytes head) {
  if constexpr (has_byte_popcount) return head;
  return hn::And(head, hn::Set(ByteTag(), part % 2 == 0 ? 0x0F : 0xF0));
}

alignas(16) constexpr std::array<std::uint8_t, 16> bits_in_half{0, 1, 1, 2, 1, 2, 2, 3,
                                                                1, 2, 2, 3, 2, 3, 3, 4};

// In each byte, the lanes that are safe from both head and tail.
template <std::size_t part>
HWY_INLINE Bytes matches_in_part(Bytes head, const std::uint8_t* tail) {
  const ByteTag d;
  Bytes matches = hn::And(head, hn::Load(d, tail + part / parts_per_slab * mask_table_bytes()));
  if constexpr (has_byte_popcount) return hn::PopulationCount(matches);
  if (part % 2 == 1) matches = hn::BitCast(d, hn::ShiftRight<4>(hn::BitCast(WordTag(), matches)));
  return hn::TableLookupBytes(hn::LoadDup128(d, bits_in_half.data()), matches);
}

template <std::size_t... slab, std::size_t... part>
HWY_INLINE void count_matches(std::index_sequence<slab...>, std::index_sequence<part...>,
                              const Stream::Group& group, const Index::Slab* slabs,
                              std::uint8_t* masks, std::uint8_t* counts, Prefetcher& prefetcher) {
  const ByteTag d;
  fill_masks<slab...>(group, slabs, masks);
  Prefetcher next = prefetcher;
  const Stream::Entry* entry = group.entries.data();
  const int head_rows = group.head_rows;
  const auto add_run = [&](const Stream::Entry* end, auto... heads) HWY_ATTR {
    do {
      const std::uint8_t* const tail = masks + bytes_at(entry->tail);
      std::uint8_t* const row = counts + bytes_at(entry->row);
      Bytes found = hn::Zero(d);
      ((found = hn::Add(found, matches_in_part<part>(heads, tail))), ...);
      hn::Store(hn::SaturatedAdd(hn::Load(d, row), found), d, row);
    } while (++entry != end);
  };
  for (const Stream::Run& run : group.runs) {
    next.step();
    with_heads<part / parts_per_slab...>(run, head_rows, masks, [&](auto... heads) HWY_ATTR {
      add_run(entry + run.entries, only_part<part>(heads)...);
    });
  }
  prefetcher = next;
}

template <std::size_t parts>
HWY_NOINLINE void count_parts(const Stream::Group& group, const Index::Slab* slabs,
                              std::uint8_t* masks, std::uint8_t* counts, Prefetcher& prefetcher) {
  count_matches(std::make_index_sequence<(parts + parts_per_slab - 1) / parts_per_slab>(),
                std::make_index_sequence<parts>(), group, slabs, masks, counts, prefetcher);
}

constexpr auto for_part_count = []<std::size_t... i>(std::index_sequence<i...>) {
  return std::array{count_parts<i + 1>...};
}(std::make_index_sequence<slabs_at_once * parts_per_slab>());

class BlockTally {
 public:
  BlockTally(const Stream& stream, const Index& index, std::size_t block, JoinScratch& scratch,
             Table& table)
      : stream_(stream),
        index_(index),
        block_(block),
        scratch_(scratch),
        table_(table),
        interval_(scratch.flush_intervals[block]) {}

  // False if a byte overflowed. The interval is then shorter, ready for another try.
  bool run(const std::stop_token& stop) {
    for (std::size_t number = 0; number < stream_.group_count(); ++number) {
      throw_if_stopped(stop);
      const Stream::Group group = stream_.group(number);
      if (group.runs.empty()) continue;
      Prefetcher next(index_.tally_slabs(number + 1, block_), index_.slab_bytes(),
                      group.runs.size());
      bool is_exact = true;
      std::size_t parts_left = index_.tally_rows(number, block_) / rows_per_part;
      in_turns(index_.tally_slabs(number, block_), [&](auto slabs) HWY_ATTR {
        const std::size_t parts = std::min(parts_left, slabs.size() * parts_per_slab);
        parts_left -= parts;
        is_exact = is_exact && add(group, slabs.data(), parts, next);
      });
      if (!is_exact) return false;
    }
    if (!flush()) return false;
    if (is_roomy_ && flushes_ > 1) interval_ += interval_ / 2 + 1;
    return true;
  }

 private:
  bool add(Stream::Group group, const Index::Slab* slabs, std::size_t parts, Prefetcher& next) {
    for (auto rest = group.runs; !rest.empty();) {
      if (since_flush_ == interval_ && !flush()) return false;
      group.runs = rest.first(std::min(rest.size(), interval_ - since_flush_));
      for_part_count[parts - 1](group, slabs, scratch_.masks.data(), scratch_.byte_counts.data(),
                                next);
      since_flush_ += group.runs.size();
      rest = rest.subspan(group.runs.size());
      if (rest.empty()) break;
      for (const Stream::Run& run : group.runs) group.entries = group.entries.subspan(run.entries);
    }
    return true;
  }

  bool flush() {
    const ByteTag d;
    const Bytes peak = flushes_++ == 0 ? move_counts<false>() : move_counts<true>();
    is_roomy_ = is_roomy_ && hn::AllTrue(d, hn::Lt(peak, hn::Set(d, 128)));
    const bool overflowed = !hn::AllFalse(d, hn::Eq(peak, hn::Set(d, 255)));
    if (overflowed) interval_ = (since_flush_ + 1) / 2;
    since_flush_ = 0;
    return !overflowed;
  }

  // Empties the bytes into the table, and returns the largest of each column.
  template <bool add_to_table>
  Bytes move_counts() {
    const ByteTag d;
    const hn::Repartition<std::uint16_t, ByteTag> wide;
    const hn::Half<ByteTag> half;
    const std::size_t width = table_.width;
    std::uint16_t* to = table_.row(0) + block_ * hn::Lanes(d);
    std::uint8_t* from = scratch_.byte_counts.data();
    Bytes peak = hn::Zero(d);
    for (std::size_t rows = stream_.rows; rows > 0; --rows, from += hn::Lanes(d), to += width) {
      peak = hn::Max(peak, hn::Load(d, from));
      for (const std::size_t at : {std::size_t{0}, hn::Lanes(half)}) {
        const auto counts = hn::PromoteTo(wide, hn::Load(half, from + at));
        hn::Store(add_to_table ? hn::SaturatedAdd(hn::Load(wide, to + at), counts) : counts, wide,
                  to + at);
      }
      hn::Store(hn::Zero(d), d, from);
    }
    return peak;
  }

  const Stream& stream_;
  const Index& index_;
  std::size_t block_;
  JoinScratch& scratch_;
  Table& table_;
  std::size_t& interval_;  // runs between flushes
  std::size_t since_flush_ = 0;
  std::size_t flushes_ = 0;
  bool is_roomy_ = true;
};

std::uint32_t rows_at_once() { return rows_per_part; }

void tally_blocks(const Stream& stream, const Index& index, JoinScratch& scratch, Table& table,
                  const std::stop_token& stop) {
  const std::size_t width = hn::Lanes(ByteTag());
  table.resize(stream.rows, index.blocks() * width);
  if (!index.has_tally_slabs()) return table.entries.assign_zeros(stream.rows * table.width);
  scratch.masks.reserve(slabs_at_once * mask_table_bytes());
  scratch.byte_counts.assign_zeros(stream.rows * width);
  scratch.flush_intervals.resize(index.blocks(), std::numeric_limits<std::size_t>::max());
  for (std::size_t block = 0; block < index.blocks();) {
    if (BlockTally(stream, index, block, scratch, table).run(stop)) ++block;
  }
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_tally_kernel(Simd simd) {
  tally = NQUEENS_DISPATCH(Match, tally_blocks, simd);
  tally_step = NQUEENS_DISPATCH(std::uint32_t(), rows_at_once, simd)();
}
#endif
