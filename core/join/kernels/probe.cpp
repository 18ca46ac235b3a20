// The probe: its slabs are packed tight, but each match is counted by itself. One loop would be a
// long chain of loads behind unpredictable branches, so entries go through three short ones:
//
//   find   the entries that match anything
//   list   the words in which they do
//   count  count the lowest lane of each word, and keep the word if it has more
#include "core/join/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/join/kernels/probe.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/join/kernels/masks-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using namespace nqueens::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

// Every word of a batch could be a hit. This many keep the hits to 100 KB of the caller's stack.
constexpr std::size_t vectors_per_batch = 512;
constexpr std::size_t full_hits = 256;
constexpr std::size_t most_words = hn::MaxLanes(WordTag());

// A *hit* is a 32-bit word in which an entry has matching lanes. Its tag is
//
//     bit  31                 7 6                            0
//         |  the entry's row   | the word, through all slabs  |
constexpr int row_shift = 7;
static_assert(slabs_at_once * most_words <= 1U << row_shift);

struct Hits {
  static constexpr std::size_t room = full_hits + (vectors_per_batch + 1) * most_words;

  std::array<std::uint32_t, room> words, tags;
  std::size_t size = 0;
};

// Writes the place in the tables of each hit's lowest lane, and keeps the hits that have more.
HWY_INLINE void locate_lowest_lanes(Hits& hits, const std::uint32_t* labels,
                                    std::uint32_t* places) {
  const WordTag d;
  const hn::RebindToSigned<WordTag> signed_tag;
  const std::size_t found = hits.size;
  hn::StoreU(hn::Set(d, 1), d, &hits.words[found]);  // the last vector must read valid labels
  hn::StoreU(hn::Zero(d), d, &hits.tags[found]);
  std::size_t kept = 0;
  for (std::size_t at = 0; at < found; at += hn::Lanes(d)) {
    const Words lanes = hn::LoadU(d, &hits.words[at]);
    const Words tags = hn::LoadU(d, &hits.tags[at]);
    const Words others = hn::And(lanes, hn::Sub(lanes, hn::Set(d, 1)));
    const Words word = hn::And(tags, hn::Set(d, (1U << row_shift) - 1));
    const Words lane = hn::Add(hn::ShiftLeft<5>(word), bit_position(hn::Xor(lanes, others)));
    const Words row = hn::ShiftLeft<std::countr_zero(strip_cells)>(hn::ShiftRight<row_shift>(tags));
    hn::StoreU(hn::Add(row, hn::GatherIndex(d, labels, hn::BitCast(signed_tag, lane))), d,
               places + at);
    store_packed(others, is_nonzero(others), &hits.words[kept]);
    store_packed(tags, is_nonzero(others), &hits.tags[kept]);
    kept += hn::CountTrue(d, is_nonzero(others));
  }
  hits.size = kept;
}

HWY_NOINLINE void count_hits(Hits& hits, const std::uint32_t* labels, MatchCounter& counter) {
  std::array<std::uint32_t, Hits::room> places;
  const std::span found(places.data(), hits.size);
  locate_lowest_lanes(hits, labels, places.data());
  counter.add(found);
}

template <std::size_t slabs>
HWY_INLINE Words matches_in_any_slab(const PassWork& pass, Entry entry) {
  Bytes any = pass.matches(entry, 0);
#pragma GCC unroll 8
  for (std::size_t slab = 1; slab < slabs; ++slab) any = hn::Or(any, pass.matches(entry, slab));
  return hn::BitCast(WordTag(), any);
}

#if HWY_TARGET <= HWY_AVX2
// Testing each entry by itself takes as long as its ANDs do. So several entries' matches are
// squeezed into one vector. The narrowing saturates, so it never turns a non-zero word into zero.
// Of four entries:
//
//     each 128 bits:   | entry 0 | entry 1 | entry 2 | entry 3 |
template <std::size_t slabs, std::size_t entries>
HWY_INLINE Words squeezed(const PassWork& pass, const Entry* first) {
  if constexpr (entries == 1) {
    return matches_in_any_slab<slabs>(pass, *first);
  } else {
    const Words one = squeezed<slabs, entries / 2>(pass, first);
    const Words other = squeezed<slabs, entries / 2>(pass, first + entries / 2);
#if HWY_TARGET == HWY_AVX2
    return {_mm256_packs_epi16(one.raw, other.raw)};
#else
    return {_mm512_packs_epi16(one.raw, other.raw)};
#endif
  }
}

// Which of a vector of entries match nothing.
template <std::size_t slabs>
HWY_INLINE WordMask are_unmatched(const PassWork& pass, const Entry* entries) {
#if HWY_TARGET == HWY_AVX2
  const WordTag d;
  const Words first = squeezed<slabs, 4>(pass, entries);
  const Words last = squeezed<slabs, 4>(pass, entries + 4);
  return is_zero(
      hn::Or(hn::ConcatUpperLower(d, last, first), hn::ConcatLowerUpper(d, last, first)));
#else
  const Bytes all = hn::BitCast(ByteTag(), squeezed<slabs, 16>(pass, entries));
  // Bit 16q + e says that entry e has no match in the q-th 128 bits.
  std::uint64_t zeros = hn::Eq(all, hn::Zero(ByteTag())).raw;
  zeros &= zeros >> 32;
  return {static_cast<__mmask16>(zeros & zeros >> 16)};
#endif
}

// Copies the entries that match anything, and returns their end. A vector past it may be written.
// The last vector of entries is tested whole, and those past the pass's end are then dropped.
template <std::size_t slabs>
HWY_INLINE Entry* find_matching(const PassWork pass, Entry* found) {
  const WordTag d;
  for (const Entry* next = pass.begin; next < pass.end; next += hn::Lanes(d)) {
    fetch_later_entries(next);
    const WordMask keep =
        hn::AndNot(are_unmatched<slabs>(pass, next), first_lanes(pass.end - next));
    store_packed(hn::LoadU(d, next), keep, found);
    found += hn::CountTrue(d, keep);
  }
  return found;
}
#else
template <std::size_t slabs>
HWY_INLINE Entry* find_matching(const PassWork pass, Entry* found) {
#pragma GCC unroll 2
  for (const Entry* next = pass.begin; next != pass.end; ++next) {
    const Entry entry = *next;
    const Words any = matches_in_any_slab<slabs>(pass, entry);
    *found = entry;
    found += hn::AllFalse(WordTag(), is_nonzero(any)) ? 0 : 1;
  }
  return found;
}
#endif

template <std::size_t slabs>
HWY_INLINE void list_hits(const PassWork pass, std::span<const Entry> found, Hits& hits) {
  const WordTag d;
  std::size_t size = hits.size;
  for (const Entry entry : found) {
    Words tag = hn::Set(d, static_cast<std::uint32_t>(pass.first_row + row_of(entry)) << row_shift);
#pragma GCC unroll 8
    for (std::size_t slab = 0; slab < slabs; ++slab) {
      size += store_nonzero(hn::BitCast(d, pass.matches(entry, slab)), tag, &hits.words[size],
                            &hits.tags[size]);
      tag = hn::Add(tag, hn::Set(d, static_cast<std::uint32_t>(hn::Lanes(d))));
    }
  }
  hits.size = size;
}

template <std::size_t slabs>
HWY_NOINLINE void probe_slabs(const LeafWork& work, const std::uint32_t* labels,
                              MatchCounter& counter) {
  constexpr std::size_t batch = vectors_per_batch / slabs;  // entries
  Hits hits;
  std::array<Entry, batch + most_words> found;
  for_each_pass<slabs>(work, [&](PassWork pass) NQUEENS_INLINED {
    for (const Entry* const end = pass.end; pass.begin != end; pass.begin = pass.end) {
      pass.end = pass.begin + std::min<std::size_t>(end - pass.begin, batch);
      list_hits<slabs>(pass, {found.data(), find_matching<slabs>(pass, found.data())}, hits);
      while (hits.size >= full_hits) count_hits(hits, labels, counter);
    }
  });
  while (hits.size > 0) count_hits(hits, labels, counter);
}

void probe_leaf(const LeafWork& work, std::size_t slabs, const std::uint32_t* labels,
                MatchCounter& counter) {
  static constexpr auto by_slabs = []<std::size_t... i>(std::index_sequence<i...>) {
    return std::array{probe_slabs<i + 1>...};
  }(std::make_index_sequence<slabs_at_once>());
  by_slabs[slabs - 1](work, labels, counter);
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_probe_kernel(Simd simd) {
  probe = NQUEENS_DISPATCH(Probe, probe_leaf, simd);
}
#endif
