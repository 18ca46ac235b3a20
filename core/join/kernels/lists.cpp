// Extending, filtering and pairing lists of placements.
#include <cstring>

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

template <bool is_last_row>
HWY_INLINE Extended extend_by_one(const ListView from, const QuarterRow row, const QuarterRow next,
                                  const ListView to) {
  const WordTag d;
  Extended done{0, 0};
  for_each_vector(from.size, [&](std::size_t at, const auto& in_use) HWY_ATTR {
    const Words label = hn::LoadU(d, from.labels + at);
    const Words later = hn::And(label, hn::Sub(label, hn::Set(d, 1)));
    const Words square = hn::Xor(label, later);
    Words sums = hn::LoadU(d, from.sums + at);
    Words differences = hn::LoadU(d, from.differences + at);
    const WordMask has_more = in_use(is_nonzero(hn::ShiftLeft<16>(later)));
    done.parents_left += append(sums, differences, later, has_more, from, done.parents_left);

    sums = hn::Or(sums, hn::Shl(square, hn::Set(d, row.first_sum)));
    differences = hn::Or(differences, hn::Shl(square, hn::Set(d, row.first_difference)));
    const Words columns = hn::Or(hn::ShiftRight<16>(label), square);
    if constexpr (is_last_row) {
      hn::StoreU(sums, d, to.sums + at);
      hn::StoreU(differences, d, to.differences + at);
      hn::StoreU(columns, d, to.labels + at);
    } else {
      const Words attacked = hn::Or3(columns, hn::Shr(sums, hn::Set(d, next.first_sum)),
                                     hn::Shr(differences, hn::Set(d, next.first_difference)));
      const Words free = hn::AndNot(attacked, hn::Set(d, next.allowed));
      done.children += append(sums, differences, hn::Or(hn::ShiftLeft<16>(columns), free),
                              in_use(is_nonzero(free)), to, done.children);
    }
  });
  return {done.parents_left, is_last_row ? from.size : done.children};
}

Extended extend_list(const ListView& parents, QuarterRows rows, const ListView& children) {
  return rows.size() == 1 ? extend_by_one<true>(parents, rows[0], rows[0], children)
                          : extend_by_one<false>(parents, rows[0], rows[1], children);
}

HWY_INLINE Words buckets_of(Words columns, const Bucket* bucket_of) {
  const WordTag d;
  const auto offsets = hn::BitCast(hn::RebindToSigned<WordTag>(), hn::ShiftLeft<1>(columns));
  return hn::And(hn::GatherOffset(d, reinterpret_cast<const std::uint32_t*>(bucket_of), offsets),
                 hn::Set(d, 0xFFFF));
}

// Without a gather: replaces the columns in the upper half of each word by their bucket. A vector
// past the end is cleared.
HWY_INLINE void look_up_buckets(std::uint32_t* words, std::size_t size, const Bucket* bucket_of) {
  const WordTag d;
  hn::StoreU(hn::Zero(d), d, words + size);
  const std::size_t lanes = hn::Lanes(d);
  for (std::size_t at = 0; at < size; at += lanes) {
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      auto* const place = reinterpret_cast<std::byte*>(words + at + lane) + sizeof(Bucket);
      std::uint16_t columns = 0;
      std::memcpy(&columns, place, sizeof columns);
      std::memcpy(place, bucket_of + columns, sizeof(Bucket));
    }
  }
}

// Each vector of a filtered list leaves a note of two words: the survivors of the earlier vectors,
// and a bit for each of its own. A bound moves to the number of survivors before it.
HWY_INLINE void move_bounds(const Stacks& from, const std::uint32_t* notes, Stacks& to) {
  const WordTag d;
  if constexpr (!gathers_quickly) {
#pragma GCC unroll 8
    for (std::size_t bucket = 1; bucket <= strip_width; ++bucket) {
      const std::size_t bound = from.bounds[bucket];
      const std::uint32_t* const note = notes + bound / hn::Lanes(d) * 2;
      const std::uint32_t lower_lanes = (1U << bound % hn::Lanes(d)) - 1;
      to.bounds[bucket] =
          note[0] + static_cast<std::uint32_t>(hwy::PopCount(note[1] & lower_lanes));
    }
    return;
  }
  const Words one = hn::Set(d, 1);
  const Words last_lane = hn::Set(d, static_cast<std::uint32_t>(hn::Lanes(d) - 1));
  for (std::size_t bucket = 1; bucket <= strip_width; bucket += hn::Lanes(d)) {
    const Words bound = hn::LoadU(d, &from.bounds[bucket]);
    const Words vector = hn::ShiftRightSame(bound, std::countr_zero(hn::Lanes(d)));
    const auto at = hn::BitCast(hn::RebindToSigned<WordTag>(), hn::Add(vector, vector));
    const Words lower_lanes = hn::Sub(hn::Shl(one, hn::And(bound, last_lane)), one);
    const Words in_vector = hn::And(hn::GatherIndex(d, notes + 1, at), lower_lanes);
    hn::StoreU(hn::Add(hn::GatherIndex(d, notes, at), hn::PopulationCount(in_vector)), d,
               &to.bounds[bucket]);
  }
}

// The stacks are filtered as one list.
void filter_all_stacks(const Stacks& from, Placement queen, Stacks& to, std::uint32_t* scratch) {
  const WordTag d;
  const ListView all{from.sums, from.differences, nullptr, from.size()};  // no store changes these
  const ListView kept{to.sums, to.differences, nullptr, 0};
  std::size_t size = 0;
  std::uint32_t* note = scratch;
  for (std::size_t at = 0; at <= all.size; at += hn::Lanes(d)) {
    const Words sums = hn::LoadU(d, all.sums + at);
    const Words differences = hn::LoadU(d, all.differences + at);
    const WordMask keep = is_zero(clashes(sums, differences, queen));
    *note++ = static_cast<std::uint32_t>(size);
    *note++ = static_cast<std::uint32_t>(bits_of_mask(keep));
    store_packed(sums, keep, kept.sums + size);
    store_packed(differences, keep, kept.differences + size);
    size += hn::CountTrue(d, keep);
  }

  move_bounds(from, scratch, to);
  Words heights = hn::Zero(d);
  for (std::size_t bucket = 0; bucket < strip_width; bucket += hn::Lanes(d)) {
    heights = hn::Max(
        heights, hn::Sub(hn::LoadU(d, &to.bounds[bucket + 1]), hn::LoadU(d, &to.bounds[bucket])));
  }
  to.height = hn::GetLane(hn::MaxOfLanes(d, heights));
}

// Calls visit(sums, differences, words, keep) for a vector of heads at a time with each tail.
// A word has the columns of both, then the tail's mask and the head's, as an Instruction does.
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
                                 Instruction* instructions) {
  const WordTag d;
  std::size_t found = 0;
  for_each_pairing(heads, tails, [&](Words, Words, Words words, WordMask keep) HWY_ATTR {
    store_packed(words, keep, instructions + found);
    found += hn::CountTrue(d, keep);
  });

  // So far each instruction has its columns where its row belongs.
  if constexpr (!gathers_quickly) look_up_buckets(instructions, found, rows.bucket_of);
  const Words low_half = hn::Set(d, 0xFFFF);
  std::size_t kept = 0;
  for (std::size_t at = 0; at < found; at += hn::Lanes(d)) {
    const WordMask is_instruction = first_lanes(found - at);
    const Words words = hn::IfThenElseZero(is_instruction, hn::LoadU(d, instructions + at));
    Words buckets = hn::ShiftRight<16>(words);
    if constexpr (gathers_quickly) buckets = buckets_of(buckets, rows.bucket_of);
    const WordMask keep = hn::And(is_instruction, hn::Lt(buckets, hn::Set(d, rows.buckets)));
    const Words row = hn::ShiftLeft<16>(hn::Add(buckets, hn::Set(d, rows.first_row)));
    store_packed(hn::OrAnd(row, words, low_half), keep, instructions + kept);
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
  filter_stacks = NQUEENS_DISPATCH(FilterStacks, filter_all_stacks, simd);
  pair_squares = NQUEENS_DISPATCH(PairSquares, pair_squares_of, simd);
  pair_up = NQUEENS_DISPATCH(PairUp, pair_heads_and_tails, simd);
}
#endif
