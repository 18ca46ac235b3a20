// The tally: each byte of a slab belongs to one cell, so a byte-wise popcount of an entry's matches
// adds straight into a row of the table. The cost does not depend on the number of matches.
//
// One block at a time is counted in bytes, which keeps its rows in cache, and flushed into the
// table's 16 bits. A byte that reaches 255 may have lost counts, so the block starts again and
// flushes more often. With a flush after every entry no byte can pass 8 × slabs_at_once.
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

constexpr std::size_t slabs_at_once = 3;

template <int parts, int slabs>
HWY_NOINLINE void count_matches(std::span<const Stream::Entry> entries, const std::uint8_t* masks,
                                std::size_t masks_per_slab, std::uint8_t* counts) {
  const ByteTag d;
  for (const Stream::Entry& entry : entries) {
    Bytes found = hn::PopulationCount(matches<parts>(entry, masks));
    for (int slab = 1; slab < slabs; ++slab) {
      const Bytes lanes = matches<parts>(entry, masks + slab * masks_per_slab);
      found = hn::Add(found, hn::PopulationCount(lanes));
    }
    std::uint8_t* const row = counts + bytes_at(entry.row);
    hn::Store(hn::SaturatedAdd(hn::Load(d, row), found), d, row);
  }
}

template <int parts>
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
      prefetch(number + 1);
      const Stream::Group group = stream_.group(number);
      auto slabs = index_.tally_slabs(number, block_);
      while (!slabs.empty() && !group.entries.empty()) {
        const std::size_t now = slabs.size() == 4 ? 2 : std::min(slabs.size(), slabs_at_once);
        if (!add(group, slabs.first(now))) return false;
        slabs = slabs.subspan(now);
      }
    }
    if (!flush()) return false;
    if (is_roomy_ && flushes_ > 1) interval_ += interval_ / 2 + 1;
    return true;
  }

 private:
  void prefetch(std::size_t number) const {
    if (number == stream_.group_count()) return;
    for (const Index::Slab slab : index_.tally_slabs(number, block_)) {
      prefetch_slab(slab, index_.slab_bytes());
    }
  }

  bool add(const Stream::Group& group, std::span<const Index::Slab> slabs) {
    static constexpr std::array count{count_matches<parts, 1>, count_matches<parts, 2>,
                                      count_matches<parts, 3>};
    const std::size_t masks_per_slab =
        (group.squares.size() + group.parts.size()) * hn::Lanes(ByteTag());
    for (std::size_t i = 0; i < slabs.size(); ++i) {
      fill_masks(group, slabs[i], &scratch_.masks[i * masks_per_slab]);
    }
    for (auto entries = group.entries; !entries.empty();) {
      if (since_flush_ == interval_ && !flush()) return false;
      const std::size_t now = std::min(entries.size(), interval_ - since_flush_);
      count[slabs.size() - 1](entries.first(now), scratch_.masks.data(), masks_per_slab,
                              scratch_.byte_counts.data());
      entries = entries.subspan(now);
      since_flush_ += now;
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
  std::size_t& interval_;  // entries between flushes
  std::size_t since_flush_ = 0;
  std::size_t flushes_ = 0;
  bool is_roomy_ = true;
};

void tally_blocks(const Stream& stream, const Index& index, JoinScratch& scratch, Table& table,
                  const std::stop_token& stop) {
  const std::size_t width = hn::Lanes(ByteTag());
  table.resize(stream.rows, index.blocks() * width);
  scratch.masks.reserve(slabs_at_once * stream.masks * width);
  scratch.byte_counts.assign_zeros(stream.rows * width);
  scratch.flush_intervals.resize(index.blocks(), std::numeric_limits<std::size_t>::max());
  for (std::size_t block = 0; block < index.blocks();) {
    const bool exact = stream.parts == 2
                           ? BlockTally<2>(stream, index, block, scratch, table).run(stop)
                           : BlockTally<3>(stream, index, block, scratch, table).run(stop);
    if (exact) ++block;
  }
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_tally_kernel(Simd simd) {
  tally = NQUEENS_DISPATCH(Match, tally_blocks, simd);
}
#endif
