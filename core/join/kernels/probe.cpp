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

// Copies the entries that match anything, and returns their end. A vector past it may be written.
#if HWY_TARGET == HWY_AVX2
// Testing each entry by itself takes as long as its ANDs do. So eight entries' matches are squeezed
// into a word each, with a narrowing that saturates, and so never makes a zero.
template <std::size_t slabs>
HWY_INLINE Entry* find_matching(const PassWork pass, Entry* found) {
  const WordTag d;
  const auto squeeze = [](Words one, Words other) NQUEENS_INLINED {
    return Words{_mm256_packs_epi32(one.raw, other.raw)};
  };
  const auto two = [&](const Entry* entries) NQUEENS_INLINED {
    return squeeze(matches_in_any_slab<slabs>(pass, entries[0]),
                   matches_in_any_slab<slabs>(pass, entries[1]));
  };
  for (const Entry* next = pass.begin; next < pass.end; next += hn::Lanes(d)) {
    // Each has four entries' lower 128 bits, and then their upper ones.
    const Words first = squeeze(two(next), two(next + 2));
    const Words last = squeeze(two(next + 4), two(next + 6));
    const Words any =
        hn::Or(hn::ConcatUpperLower(d, last, first), hn::ConcatLowerUpper(d, last, first));
    const WordMask keep = hn::AndNot(is_zero(any), first_lanes(pass.end - next));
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
