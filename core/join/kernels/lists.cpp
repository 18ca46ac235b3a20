// Growing, filtering and pairing lists of placements.
#include "core/join/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/join/kernels/lists.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/simd/words-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using namespace nqueens::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

// The bits that each lane's placement shares with the queen's diagonals.
HWY_INLINE Words clashes(Words sums, Words differences, Placement queen) {
  const WordTag d;
  return hn::OrAnd(hn::And(sums, hn::Set(d, queen.sums)), differences,
                   hn::Set(d, queen.differences));
}

// Writes the kept lanes at `size`, and returns their number.
HWY_INLINE std::size_t append(Words sums, Words differences, Words labels, WordMask keep,
                              ListView to, std::size_t size) {
  store_packed(sums, keep, to.sums + size);
  store_packed(differences, keep, to.differences + size);
  store_packed(labels, keep, to.labels + size);
  return hn::CountTrue(WordTag(), keep);
}

std::size_t extend_list(ListView from, const QuarterRow& row, ListView to) {
  const WordTag d;
  std::size_t size = 0;
  for (const int column : bits_of(row.allowed)) {
    const Placement queen = row.queen(column);
    for (std::size_t at = 0; at < from.size; at += hn::Lanes(d)) {
      const Words sums = hn::LoadU(d, from.sums + at);
      const Words differences = hn::LoadU(d, from.differences + at);
      const Words columns = hn::LoadU(d, from.labels + at);
      const Words shared =
          hn::OrAnd(clashes(sums, differences, queen), columns, hn::Set(d, queen.columns));
      WordMask keep = is_zero(shared);
      if (from.size - at < hn::Lanes(d)) keep = hn::And(keep, hn::FirstN(d, from.size - at));
      size += append(hn::Or(sums, hn::Set(d, queen.sums)),
                     hn::Or(differences, hn::Set(d, queen.differences)),
                     hn::Or(columns, hn::Set(d, queen.columns)), keep, to, size);
    }
  }
  return size;
}

std::size_t filter_one_list(const ListView& placements, Placement queen, const ListView& kept) {
  const WordTag d;
  const ListView from = placements;  // copies that no store can change
  const ListView to = kept;
  std::size_t size = 0;
  const auto filter = [&](std::size_t at, bool is_last) HWY_ATTR {
    const Words sums = hn::LoadU(d, from.sums + at);
    const Words differences = hn::LoadU(d, from.differences + at);
    WordMask keep = is_zero(clashes(sums, differences, queen));
    if (is_last) keep = hn::And(keep, hn::FirstN(d, from.size - at));
    size += append(sums, differences, hn::LoadU(d, from.labels + at), keep, to, size);
  };
  std::size_t at = 0;
  for (; at + hn::Lanes(d) < from.size; at += hn::Lanes(d)) filter(at, false);
  filter(at, true);
  return size;
}

void filter_each_stack(const Stacks& from, std::span<const Chunk> chunks, Placement queen,
                       Stacks& to) {
  const WordTag d;
  const ListView all{from.sums, from.differences, nullptr, 0};  // copies that no store can change
  const ListView kept{to.sums, to.differences, nullptr, 0};
  to.ends = to.starts;
  for (const Chunk& chunk : chunks) {
    const Words sums = hn::LoadU(d, all.sums + chunk.start);
    const Words differences = hn::LoadU(d, all.differences + chunk.start);
    const WordMask in_use = hn::LoadMaskBits(d, chunk.in_use.data());
    const WordMask keep = hn::And(is_zero(clashes(sums, differences, queen)), in_use);
    const std::uint32_t end = to.ends[chunk.cell];
    to.ends[chunk.cell] = end + static_cast<std::uint32_t>(hn::CountTrue(d, keep));
    store_packed(sums, keep, kept.sums + end);
    store_packed(differences, keep, kept.differences + end);
  }
  Words heights = hn::Zero(d);
  for (std::size_t cell = 0; cell < strip_cells; cell += hn::Lanes(d)) {
    heights =
        hn::Max(heights, hn::Sub(hn::LoadU(d, &to.ends[cell]), hn::LoadU(d, &to.starts[cell])));
  }
  to.height = hn::GetLane(hn::MaxOfLanes(d, heights));
}

// Calls visit(sums, differences, words, keep) for a vector of heads at a time with each tail.
// A word has the columns of both, then the tail's mask and the head's, as an Entry does.
template <class Visit>
HWY_INLINE void for_each_pairing(const MaskList& heads, const MaskList& tails, const Visit& visit) {
  const WordTag d;
  const std::size_t head_count = heads.size;
  const std::size_t tail_count = tails.size;
  for (std::size_t at = 0; at < head_count; at += hn::Lanes(d)) {
    const Words sums = hn::Load(d, heads.sums + at);
    const Words differences = hn::Load(d, heads.differences + at);
    const Words words = hn::And(hn::Load(d, heads.words + at), hn::Set(d, 0xFFFF00FF));
    for (std::size_t tail = 0; tail < tail_count; ++tail) {
      const Words tail_sums = hn::Set(d, tails.sums[tail]);
      const Words tail_differences = hn::Set(d, tails.differences[tail]);
      const Words tail_word = hn::And(hn::Set(d, tails.words[tail]), hn::Set(d, 0xFFFFFF00));
      const Words shared = hn::OrAnd(
          hn::OrAnd(hn::And(sums, tail_sums), differences, tail_differences), words, tail_word);
      visit(hn::Or(sums, tail_sums), hn::Or(differences, tail_differences),
            hn::Or(words, tail_word), is_zero(shared));
    }
  }
}

void pair_squares_of(const MaskList& first, const MaskList& second, std::uint32_t first_mask,
                     MaskList& pairs, Step* steps) {
  const WordTag d;
  const ListView to{pairs.sums, pairs.differences, pairs.words, 0};
  std::size_t size = 0;
  for_each_pairing(first, second,
                   [&](Words sums, Words differences, Words words, WordMask keep)
                       HWY_ATTR { size += append(sums, differences, words, keep, to, size); });
  pairs.close(size);

  // The low half of a word is the step that makes the pair's mask, whose number then replaces it.
  const hn::Rebind<std::uint16_t, WordTag> narrow;
  const Words low_half = hn::Set(d, 0xFFFF);
  Words numbers = hn::Add(hn::Iota(d, 0), hn::Set(d, first_mask));
  for (std::size_t at = 0; at < size; at += hn::Lanes(d)) {
    const Words words = hn::Load(d, pairs.words + at);
    const auto made_from = hn::BitCast(hn::RebindToSigned<WordTag>(), hn::And(words, low_half));
    hn::StoreU(hn::DemoteTo(narrow, made_from), narrow,
               reinterpret_cast<std::uint16_t*>(steps + at));
    hn::Store(hn::Or3(hn::AndNot(low_half, words), hn::ShiftLeft<8>(numbers), numbers), d,
              pairs.words + at);
    numbers = hn::Add(numbers, hn::Set(d, static_cast<std::uint32_t>(hn::Lanes(d))));
  }
}

std::size_t pair_heads_and_tails(const MaskList& heads, const MaskList& tails, RowMap rows,
                                 Entry* entries) {
  const WordTag d;
  std::size_t found = 0;
  for_each_pairing(heads, tails, [&](Words, Words, Words words, WordMask keep) HWY_ATTR {
    store_packed(words, keep, entries + found);
    found += hn::CountTrue(d, keep);
  });

  // So far each entry has its columns where its row belongs.
  const Words low_half = hn::Set(d, 0xFFFF);
  std::size_t kept = 0;
  for (std::size_t at = 0; at < found; at += hn::Lanes(d)) {
    const WordMask is_entry = first_lanes(found - at);
    const Words words = hn::IfThenElseZero(is_entry, hn::LoadU(d, entries + at));
    const auto offsets =
        hn::BitCast(hn::RebindToSigned<WordTag>(), hn::ShiftLeft<1>(hn::ShiftRight<16>(words)));
    const Words cells =
        hn::And(hn::GatherOffset(d, reinterpret_cast<const std::uint32_t*>(rows.cell_of), offsets),
                low_half);
    const WordMask keep = hn::And(is_entry, hn::Lt(cells, hn::Set(d, rows.cells)));
    const Words row = hn::ShiftLeft<16>(hn::Add(cells, hn::Set(d, rows.first_row)));
    store_packed(hn::OrAnd(row, words, low_half), keep, entries + kept);
    kept += hn::CountTrue(d, keep);
  }
  return kept;
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_list_kernels(Simd simd) {
  extend = NQUEENS_DISPATCH(Extend, extend_list, simd);
  filter_list = NQUEENS_DISPATCH(FilterList, filter_one_list, simd);
  filter_stacks = NQUEENS_DISPATCH(FilterStacks, filter_each_stack, simd);
  pair_squares = NQUEENS_DISPATCH(PairSquares, pair_squares_of, simd);
  pair_up = NQUEENS_DISPATCH(PairUp, pair_heads_and_tails, simd);
}
#endif
