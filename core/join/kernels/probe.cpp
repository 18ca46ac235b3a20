// The probe: its slabs have no padding, but each match is counted by itself. One loop would be a
// long chain of loads behind unpredictable branches, so entries go through short passes in batches:
//
//   test   list the hits: the 32-bit words in which an entry has matching lanes, each with a tag
//   count  add one to the table for the lowest lane of each hit, and repeat for the rest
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
constexpr std::size_t full_batch = 1024;
constexpr std::size_t longest_batch =
    full_batch + std::size_t{max_lines} * max_lines * slabs_at_once * hn::MaxLanes(WordTag());

// A hit's tag is | its entry's row, 16 bits | the slot of its word's first lane, 16 bits |.
// Slots are numbered through the drafts of all the slabs in the turn.
constexpr int row_shift = 16;
constexpr std::size_t most_slots = slabs_at_once * draft_rows * max_vector_bytes;
static_assert(most_slots <= 1U << row_shift);

HWY_INLINE std::uint32_t slots_per_slab() {
  return static_cast<std::uint32_t>(draft_rows * hn::Lanes(ByteTag()));
}

// How far on from a word's first slot is that of this bit. Bit r of byte q is in row r of the
// draft, in the q-th of that row's four vectors.
HWY_INLINE Words slots_to(Words bit) {
  const WordTag d;
  const Words position = bit_position(bit);
  const Words vector =
      hn::Or(hn::ShiftLeft<2>(hn::And(position, hn::Set(d, 7))), hn::ShiftRight<3>(position));
  return hn::ShiftLeftSame(vector, std::countr_zero(hn::Lanes(d)));
}

class Probe {
 public:
  Probe(JoinScratch& scratch, Table& table, std::size_t slab_bytes)
      : scratch_(scratch), table_(table), slab_bytes_(slab_bytes) {
    scratch.masks.reserve(slabs_at_once * mask_table_bytes());
    for (auto* list : {&scratch.words, &scratch.tags, &scratch.places, &scratch.slots})
      list->reserve(longest_batch);
  }

  template <std::size_t... slab>
  void run(const Stream::Group& group, const Index::Slab* slabs, Prefetcher& next) {
    fill_masks<slab...>(group, slabs, scratch_.masks.data());
    const Stream::Entry* entries = group.entries.data();
    for (auto runs = group.runs; !runs.empty();) {
      std::size_t hits = test<slab...>(runs, entries, group.head_rows, next);
      if (hits > 0) gather_columns({slabs, sizeof...(slab)});
      while (hits > 0) hits = count(hits);
    }
  }

 private:
  // Advances `runs` and `entries` past one batch, and returns its number of hits. While few runs
  // match anything, it first asks that of a whole run, which takes no stores.
  template <std::size_t... slab>
  HWY_INLINE std::size_t test(std::span<const Stream::Run>& runs, const Stream::Entry*& entries,
                              int head_rows, Prefetcher& prefetcher) {
    const WordTag d;
    const std::uint8_t* const masks = scratch_.masks.data();
    std::uint32_t* const words = scratch_.words.data();
    std::uint32_t* const tags = scratch_.tags.data();
    const bool is_sparse = hits_seen_ * 2 < runs_seen_;
    const auto lanes = [&](Bytes head, std::size_t table, Offset tail) HWY_ATTR {
      return hn::BitCast(d, hn::And(head, load_at(masks + table * mask_table_bytes(), tail)));
    };

    Prefetcher next = prefetcher;
    const Stream::Entry* first = entries;
    std::size_t hits = 0;
    std::size_t done = 0;
    for (; done < runs.size() && hits < full_batch; first += runs[done++].entries) {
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
          Words tag = hn::Set(d, std::uint32_t{entry.row} << row_shift);
          const auto keep = [&](Words matches) HWY_ATTR {
            hits += store_nonzero(matches, tag, words + hits, tags + hits);
            tag = hn::Add(tag, hn::Set(d, slots_per_slab()));
          };
          (keep(lanes(heads, slab, entry.tail)), ...);
        }
      });
    }
    prefetcher = next;
    entries = first;
    runs = runs.subspan(done);
    runs_seen_ += done;
    hits_seen_ += hits;
    return hits;
  }

  // Side by side, so that a slot's number is enough to find its column.
  void gather_columns(std::span<const Index::Slab> slabs) {
    const ByteTag d;
    auto* to = reinterpret_cast<std::uint8_t*>(columns_.data());
    const std::size_t bytes = slots_per_slab() * sizeof(std::uint16_t);
    for (const Index::Slab slab : slabs) {
      for (std::size_t at = 0; at < bytes; at += hn::Lanes(d), to += hn::Lanes(d)) {
        hn::Store(hn::Load(d, slab + slab_bytes_ + at), d, to);
      }
    }
  }

  // Counts the lowest lane of each hit. Keeps the hits that have more, and returns their number.
  HWY_NOINLINE std::size_t count(std::size_t hits) {
    const WordTag d;
    std::uint32_t* const words = scratch_.words.data();
    std::uint32_t* const tags = scratch_.tags.data();
    std::uint32_t* const places = scratch_.places.data();
    std::uint32_t* const slots = scratch_.slots.data();
    const Words width = hn::Set(d, static_cast<std::uint32_t>(table_.width / offset_scale));
    hn::StoreU(hn::Zero(d), d, words + hits);  // so that the last vector keeps nothing stale
    std::size_t kept = 0;
    for (std::size_t at = 0; at < hits; at += hn::Lanes(d)) {
      const Words lanes = hn::Load(d, words + at);
      const Words tag = hn::Load(d, tags + at);
      const Words rest = hn::And(lanes, hn::Sub(lanes, hn::Set(d, 1)));
      const Words first_slot = hn::And(tag, hn::Set(d, (1U << row_shift) - 1));
      hn::Store(hn::Mul(hn::ShiftRight<row_shift>(tag), width), d, places + at);
      hn::Store(hn::Add(first_slot, slots_to(hn::Xor(lanes, rest))), d, slots + at);
      store_packed(rest, is_nonzero(rest), words + kept);
      store_packed(tag, is_nonzero(rest), tags + kept);
      kept += hn::CountTrue(d, is_nonzero(rest));
    }
    std::uint16_t* const table = table_.row(0);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < hits; ++i) {
      const std::size_t place = std::size_t{places[i]} + columns_[slots[i]];
      if (++table[place] == 0) [[unlikely]] {
        table[place] = Table::saturated;
      }
    }
    return kept;
  }

  JoinScratch& scratch_;
  Table& table_;
  std::size_t slab_bytes_;
  std::size_t runs_seen_ = 1, hits_seen_ = 0;
  alignas(max_vector_bytes) std::array<std::uint16_t, most_slots> columns_;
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
