// The probe: its slabs have no padding, but each match is counted by itself. Matches come at
// random, so one loop would mispredict at every level. Three short passes narrow them down without
// a branch: the entries that match anything, then their non-zero words, then each word's bits.
#include "core/join/kernels/kernels.hpp"
#include "core/plan.hpp"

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

constexpr std::size_t entries_at_once = 256;
constexpr std::uint32_t max_words = 16;

// The non-zero words of the matches. A place is (the entry's row × max_words + the word's number).
struct Hits {
  std::array<std::uint32_t, (entries_at_once + 1) * max_words> words, places;
};

template <int parts>
HWY_INLINE std::size_t find_hits(std::span<const Stream::Entry> entries, const std::uint8_t* masks,
                                 Hits& hits) {
  const WordTag d;
  std::array<const Stream::Entry*, entries_at_once> matching;
  std::size_t count = 0;
  for (const Stream::Entry& entry : entries) {
    matching[count] = &entry;
    count += hn::AllFalse(d, is_nonzero(hn::BitCast(d, matches<parts>(entry, masks)))) ? 0 : 1;
  }

  std::size_t size = 0;
  for (const Stream::Entry* entry : std::span(matching).first(count)) {
    const Words words = hn::BitCast(d, matches<parts>(*entry, masks));
    const Words places =
        hn::Add(hn::Iota(d, 0), hn::Set(d, entry->row * (max_words / offset_scale)));
    const WordMask keep = is_nonzero(words);
    store_packed(words, keep, &hits.words[size]);
    store_packed(places, keep, &hits.places[size]);
    size += hn::CountTrue(d, keep);
  }
  return size;
}

// Each round counts the lowest bit of every word, and keeps the words that have more.
HWY_INLINE void count_hits(Hits& hits, std::size_t size, const std::uint16_t* columns,
                           Table& table) {
  const std::size_t words_in_vector = hn::Lanes(WordTag());
  std::uint16_t* const entries = table.row(0);
  const std::size_t width = table.width;
  while (size > 0) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint32_t word = hits.words[i];
      const std::uint32_t place = hits.places[i];
      const std::size_t lane = std::countr_zero(word) * words_in_vector + place % max_words;
      std::uint16_t& entry = entries[place / max_words * width + columns[lane]];
      entry = static_cast<std::uint16_t>(entry + (entry != Table::saturated ? 1 : 0));
      const std::uint32_t rest = word & (word - 1);
      hits.words[kept] = rest;
      hits.places[kept] = place;
      kept += rest != 0 ? 1 : 0;
    }
    size = kept;
  }
}

template <int parts>
void probe_slab(std::span<const Stream::Entry> entries, const std::uint8_t* masks,
                const std::uint16_t* columns, Table& table) {
  Hits hits;
  while (!entries.empty()) {
    const std::size_t now = std::min(entries.size(), entries_at_once);
    count_hits(hits, find_hits<parts>(entries.first(now), masks, hits), columns, table);
    entries = entries.subspan(now);
  }
}

void probe_groups(const Stream& stream, const Index& index, JoinScratch& scratch, Table& table,
                  const std::stop_token& stop) {
  scratch.masks.reserve(stream.masks * hn::Lanes(ByteTag()));
  const auto probe = stream.parts == 2 ? probe_slab<2> : probe_slab<3>;
  for (std::size_t number = 0; number < stream.group_count(); ++number) {
    const Stream::Group group = stream.group(number);
    if (group.entries.empty()) continue;
    for (const Index::ProbeSlab& slab : index.probe_slabs(number)) {
      throw_if_stopped(stop);
      fill_masks(group, slab.planes, scratch.masks.data());
      probe(group.entries, scratch.masks.data(), slab.columns, table);
    }
  }
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_probe_kernel(Simd simd) {
  probe = NQUEENS_DISPATCH(Match, probe_groups, simd);
}
#endif
