// The probe: its slabs have no padding, but each match is counted by itself. One loop would be a
// long chain of loads behind unpredictable branches, so entries go through short passes in batches:
//
//   test     store each entry's matching lanes, and a note of which 32-bit words have any
//   flatten  turn the notes into a list of those words, the hits
//   count    add one to the table for the lowest lane of each hit, and repeat for the rest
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

// A batch ends with the run that fills it.
constexpr std::size_t full_batch = 96;
constexpr std::size_t longest_batch = full_batch + std::size_t{max_lines} * max_lines;

// An entry's note is whole bytes, and its words are spaced alike: bit i of the notes is for word i.
HWY_INLINE std::size_t words_per_entry() { return std::max<std::size_t>(hn::Lanes(WordTag()), 8); }
constexpr std::size_t words_per_slab = (longest_batch + 1) * 16;
constexpr std::size_t notes_per_slab = (words_per_slab / 32 / 16 + 2) * 16;  // in words

class Probe {
 public:
  Probe(JoinScratch& scratch, Table& table, std::size_t slab_bytes)
      : scratch_(scratch), table_(table), slab_bytes_(slab_bytes) {
    scratch.masks.reserve(slabs_at_once * mask_table_bytes());
    scratch.matches.reserve(slabs_at_once * words_per_slab);
    scratch.notes.reserve(slabs_at_once * notes_per_slab);
    for (auto* list : {&scratch.hits, &scratch.places, &scratch.rests})
      list->reserve(words_per_slab);
    for (std::size_t bit = 0; bit < slot_of_bit_.size(); ++bit) {
      slot_of_bit_[bit] =
          static_cast<std::uint16_t>((bit % 8 * 4 + bit / 8) * hn::Lanes(WordTag()));
    }
  }

  template <std::size_t... slab>
  void run(const Stream::Group& group, const Index::Slab* slabs, Prefetcher& next) {
    fill_masks<slab...>(group, slabs, scratch_.masks.data());
    const Stream::Entry* entries = group.entries.data();
    for (auto runs = group.runs; !runs.empty();) {
      const std::size_t batch = test<slab...>(runs, entries, group.head_rows, next);
      if (batch > 0) (count(slab, slabs[slab], flatten(slab, batch)), ...);
    }
  }

 private:
  // Advances `runs` and `entries` past one batch, and returns its size. While few runs match
  // anything, it first asks that of a whole run, which takes no stores.
  template <std::size_t... slab>
  HWY_INLINE std::size_t test(std::span<const Stream::Run>& runs, const Stream::Entry*& entries,
                              int head_rows, Prefetcher& prefetcher) {
    const WordTag d;
    const std::uint8_t* const masks = scratch_.masks.data();
    std::uint32_t* const matches = scratch_.matches.data();
    auto* const notes = reinterpret_cast<std::uint8_t*>(scratch_.notes.data());
    const auto width = static_cast<std::uint32_t>(table_.width / offset_scale);
    const bool is_sparse = hits_seen_ * 2 < runs_seen_;
    const auto lanes = [&](Bytes head, std::size_t table, Offset tail) HWY_ATTR {
      return hn::BitCast(d, hn::And(head, load_at(masks + table * mask_table_bytes(), tail)));
    };

    Prefetcher next = prefetcher;
    const Stream::Entry* first = entries;
    std::size_t size = 0;
    std::size_t done = 0;
    for (; done < runs.size() && size < full_batch; first += runs[done++].entries) {
      const std::span run(first, runs[done].entries);
      next.step();
      with_heads<slab...>(runs[done], head_rows, masks, [&](auto... heads) HWY_ATTR {
        if (is_sparse) {
          Words any = hn::Zero(d);
          for (const Stream::Entry& entry : run)
            ((any = hn::Or(any, lanes(heads, slab, entry.tail))), ...);
          if (hn::AllTrue(d, is_zero(any))) return;
        }
        for (const Stream::Entry entry : run) {
          const auto keep = [&](Words words, std::size_t table) HWY_ATTR {
            const std::size_t at = size * words_per_entry();
            hn::Store(words, d, matches + table * words_per_slab + at);
            hn::StoreMaskBits(d, is_zero(words), notes + table * notes_per_slab * 4 + at / 8);
          };
          (keep(lanes(heads, slab, entry.tail), slab), ...);
          rows_[size++] = entry.row * width;
        }
      });
    }
    prefetcher = next;
    entries = first;
    runs = runs.subspan(done);
    runs_seen_ += done;
    return size;
  }

  // Notes mark the zero words. Each round takes one hit from every word of notes that has any left.
  std::size_t flatten(std::size_t slab, std::size_t batch) {
    const WordTag d;
    std::uint32_t* const notes = &scratch_.notes[slab * notes_per_slab];
    std::uint32_t* const positions = scratch_.places.data();
    std::uint32_t* const hits = scratch_.hits.data();
    const std::size_t note_bytes = batch * words_per_entry() / 8;
    std::fill_n(reinterpret_cast<std::uint8_t*>(notes) + note_bytes, max_vector_bytes, 0xFF);
    const Words used_bits = hn::Set(d, hn::Lanes(d) < 8 ? 0x0F0F0F0FU : ~0U);
    std::size_t left = 0;
    const auto keep = [&](Words bits, Words position) HWY_ATTR {
      store_packed(bits, is_nonzero(bits), notes + left);
      store_packed(position, is_nonzero(bits), positions + left);
      left += hn::CountTrue(d, is_nonzero(bits));
    };
    for (std::size_t at = 0; at * 4 < note_bytes; at += hn::Lanes(d)) {
      const Words numbers = hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<std::uint32_t>(at)));
      keep(hn::AndNot(hn::Load(d, notes + at), used_bits), hn::ShiftLeft<5>(numbers));
    }
    std::size_t size = 0;
    while (left > 0) {
      const std::size_t round = std::exchange(left, 0);
      for (std::size_t at = 0; at < round; at += hn::Lanes(d)) {
        const Words bits = hn::IfThenElseZero(first_lanes(round - at), hn::Load(d, notes + at));
        const Words position = hn::Load(d, positions + at);
        const Words rest = hn::And(bits, hn::Sub(bits, hn::Set(d, 1)));
        hn::StoreU(hn::Add(position, bit_position(hn::Xor(bits, rest))), d, hits + size + at);
        keep(rest, position);
      }
      size += round;
    }
    hits_seen_ += size;
    return size;
  }

  void count(std::size_t slab, Index::Slab planes, std::size_t size) {
    const WordTag d;
    const auto* const columns = reinterpret_cast<const std::uint16_t*>(planes + slab_bytes_);
    const std::uint32_t* const matches = &scratch_.matches[slab * words_per_slab];
    std::uint32_t* const hits = scratch_.hits.data();
    std::uint32_t* const places = scratch_.places.data();
    std::uint32_t* const rests = scratch_.rests.data();
    std::uint16_t* const table = table_.row(0);
    for (std::size_t i = 0; i < size; ++i) rests[i] = matches[hits[i]];
    while (size > 0) {
      for (std::size_t i = 0; i < size; ++i) {
        const std::size_t slot =
            slot_of_bit_[std::countr_zero(rests[i])] + hits[i] % words_per_entry();
        places[i] = rows_[hits[i] / words_per_entry()] + columns[slot];
      }
      for (const std::uint32_t place : std::span(places, size)) {
        table[place] =
            static_cast<std::uint16_t>(table[place] + (table[place] != Table::saturated));
      }
      const std::size_t round = std::exchange(size, 0);
      for (std::size_t at = 0; at < round; at += hn::Lanes(d)) {
        const Words bits = hn::Load(d, rests + at);
        const Words rest = hn::And(bits, hn::Sub(bits, hn::Set(d, 1)));
        const WordMask has_more = hn::And(is_nonzero(rest), first_lanes(round - at));
        store_packed(hn::Load(d, hits + at), has_more, hits + size);
        store_packed(rest, has_more, rests + size);
        size += hn::CountTrue(d, has_more);
      }
    }
  }

  JoinScratch& scratch_;
  Table& table_;
  std::size_t slab_bytes_;
  std::size_t runs_seen_ = 1, hits_seen_ = 0;
  std::array<std::uint16_t, 33>
      slot_of_bit_{};  // in the draft, for the lanes of a slab's first word
  std::array<std::uint32_t, longest_batch> rows_;  // where each entry's row starts in the table
};

constexpr std::array<decltype(&Probe::run<0>), slabs_at_once> for_slab_count{
    &Probe::run<0>,          &Probe::run<0, 1>,          &Probe::run<0, 1, 2>,
    &Probe::run<0, 1, 2, 3>, &Probe::run<0, 1, 2, 3, 4>, &Probe::run<0, 1, 2, 3, 4, 5>};

void probe_groups(const Stream& stream, const Index& index, JoinScratch& scratch, Table& table,
                  const std::stop_token& stop) {
  if (!index.has_probe_slabs()) return;
  Probe probe(scratch, table, index.slab_bytes());
  for (std::size_t number = 0; number < stream.group_count(); ++number) {
    const Stream::Group group = stream.group(number);
    if (group.runs.empty()) continue;
    Prefetcher next(index.probe_slabs(number + 1), index.probe_slab_bytes(), group.runs.size());
    in_turns(index.probe_slabs(number), [&](auto slabs) HWY_ATTR {
      throw_if_stopped(stop);
      (probe.*for_slab_count[slabs.size() - 1])(group, slabs.data(), next);
    });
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
