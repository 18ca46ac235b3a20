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

std::size_t filter_list(ListView from, Placement queen, ListView to) {
  const WordTag d;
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

// Calls visit(sums, differences, words, keep) for a vector of heads at a time with each tail.
// A word has the columns of both, then the tail's mask and the head's, as an Entry does.
template <class Visit>
HWY_INLINE void for_each_pairing(const MaskList& heads, const MaskList& tails, const Visit& visit) {
  const WordTag d;
  const std::size_t head_count = heads.size;
  const std::size_t tail_count = tails.size;
  for (std::size_t tail = 0; tail < tail_count; ++tail) {
    const Words tail_sums = hn::Set(d, tails.sums[tail]);
    const Words tail_differences = hn::Set(d, tails.differences[tail]);
    const Words tail_word = hn::Set(d, tails.words[tail] + (tails.words[tail] & 0xFF) * 0xFF);
    for (std::size_t at = 0; at < head_count; at += hn::Lanes(d)) {
      const Words sums = hn::Load(d, heads.sums + at);
      const Words differences = hn::Load(d, heads.differences + at);
      const Words words = hn::Load(d, heads.words + at);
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
    hn::Store(hn::Or(hn::AndNot(low_half, words), numbers), d, pairs.words + at);
    numbers = hn::Add(numbers, hn::Set(d, static_cast<std::uint32_t>(hn::Lanes(d))));
  }
}

std::size_t pair_heads_and_tails(const MaskList& heads, const MaskList& tails, Entry* entries) {
  std::size_t size = 0;
  for_each_pairing(heads, tails, [&](Words, Words, Words words, WordMask keep) HWY_ATTR {
    store_packed(words, keep, entries + size);
    size += hn::CountTrue(WordTag(), keep);
  });
  return size;
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_list_kernels(Simd simd) {
  extend = NQUEENS_DISPATCH(Extend, extend_list, simd);
  filter = NQUEENS_DISPATCH(Filter, filter_list, simd);
  pair_squares = NQUEENS_DISPATCH(PairSquares, pair_squares_of, simd);
  pair_up = NQUEENS_DISPATCH(PairUp, pair_heads_and_tails, simd);
}
#endif
