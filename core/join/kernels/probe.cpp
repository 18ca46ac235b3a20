// The probe: its slabs are packed tight, but each match is counted by itself. One loop would be a
// long chain of loads behind unpredictable branches, so entries go through three short ones:
//
//   find   the entries that match anything
//   list   the words in which they do
//   count  add one to a table for the lowest lane of each word, and repeat for the rest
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

constexpr std::size_t batch = 64;  // entries, one for each bit of find_matching's result
constexpr std::size_t full_hits = 256;
constexpr std::size_t most_words = hn::MaxLanes(WordTag());

// A *hit* is a 32-bit word in which an entry has matching lanes. Its tag is
//
//     bit  31                 7 6     4 3     0
//         |  the entry's row   | slab  | word  |
constexpr int slab_shift = 4;
constexpr int row_shift = 7;
static_assert(most_words <= 1U << slab_shift && slabs_at_once <= 1U << (row_shift - slab_shift));

struct Hits {
  static constexpr std::size_t room = full_hits + (batch * slabs_at_once + 1) * most_words;

  std::array<std::uint32_t, room> words, tags;
  std::size_t size = 0;
};

// Bit 8q + r of a slab's word w came from row r of the draft, the q-th vector of it, lane w.
HWY_NOINLINE void count_hits(Hits& hits, const std::uint32_t* labels, std::uint16_t* table) {
  const std::size_t words = hn::Lanes(WordTag());
  std::array<std::uint16_t*, Hits::room> entries;
  for (std::size_t size = std::exchange(hits.size, 0); size > 0;) {
    const std::size_t found = size;
    size = 0;  // the hits with further lanes, which go round again
    for (std::size_t i = 0; i < found; ++i) {
      const std::uint32_t lanes = hits.words[i];
      const std::uint32_t tag = hits.tags[i];
      const std::size_t bit = std::countr_zero(lanes);
      const std::size_t vector = (tag >> slab_shift & 7) * 32 + bit % 8 * 4 + bit / 8;
      entries[i] = table + (tag >> row_shift) * strip_cells + labels[vector * words + (tag & 15)];
      __builtin_prefetch(entries[i], 1);  // the tables are far larger than the caches
      hits.words[size] = lanes & (lanes - 1);
      hits.tags[size] = tag;
      size += (lanes & (lanes - 1)) != 0 ? 1 : 0;
    }
    for (std::uint16_t* const entry : std::span(entries).first(found)) {
      if (++*entry == 0) [[unlikely]] {
        *entry = saturated;
      }
    }
  }
}

// A bit for each entry that matches anything, the first lowest.
template <std::size_t slabs>
HWY_INLINE std::uint64_t find_matching(const PassWork pass) {
  std::uint64_t found = 0;
  for (const Entry* next = pass.end; next != pass.begin;) {
    const Entry entry = *--next;
    Bytes any = pass.matches(entry, 0);
#pragma GCC unroll 8
    for (std::size_t slab = 1; slab < slabs; ++slab) any = hn::Or(any, pass.matches(entry, slab));
    found = 2 * found + (hn::AllFalse(WordTag(), is_nonzero(hn::BitCast(WordTag(), any))) ? 0 : 1);
  }
  return found;
}

template <std::size_t slabs>
HWY_INLINE void list_hits(const PassWork pass, std::uint64_t found, Hits& hits) {
  const WordTag d;
  std::size_t size = hits.size;
  for (; found != 0; found &= found - 1) {
    const Entry entry = pass.begin[std::countr_zero(found)];
    Words tag = hn::Set(d, static_cast<std::uint32_t>(pass.first_row + row_of(entry)) << row_shift);
#pragma GCC unroll 8
    for (std::size_t slab = 0; slab < slabs; ++slab) {
      size += store_nonzero(hn::BitCast(d, pass.matches(entry, slab)), tag, &hits.words[size],
                            &hits.tags[size]);
      tag = hn::Add(tag, hn::Set(d, 1U << slab_shift));
    }
  }
  hits.size = size;
}

template <std::size_t slabs>
HWY_NOINLINE void probe_slabs(const LeafWork& work, const std::uint32_t* labels,
                              std::uint16_t* table) {
  Hits hits;
  for_each_pass<slabs>(work, [&](PassWork pass) HWY_ATTR {
    for (const Entry* const end = pass.end; pass.begin != end; pass.begin = pass.end) {
      pass.end = pass.begin + std::min<std::size_t>(end - pass.begin, batch);
      list_hits<slabs>(pass, find_matching<slabs>(pass), hits);
      if (hits.size >= full_hits) count_hits(hits, labels, table);
    }
  });
  count_hits(hits, labels, table);
}

void probe_leaf(const LeafWork& work, std::size_t slabs, const std::uint32_t* labels,
                std::uint16_t* table) {
  static constexpr auto by_slabs = []<std::size_t... i>(std::index_sequence<i...>) {
    return std::array{probe_slabs<i + 1>...};
  }(std::make_index_sequence<slabs_at_once>());
  by_slabs[slabs - 1](work, labels, table);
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
