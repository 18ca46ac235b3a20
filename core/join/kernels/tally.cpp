// The tally: each slot of a slab belongs to one bucket, so a slot-wise popcount of an instruction's
// matches adds straight into a row of counts. The cost does not depend on the number of matches.
//
//     bucket                   0          1          2
//     head & tail        00000101   00000000   00100000   ...
//     added to the row       2          0          1
#include "core/join/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/join/kernels/tally.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/join/kernels/counts-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using namespace nqueens::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

// The unit of work, a *slice*, is half a level if the halves of a slot are counted one by one.
// Short stacks can then do without the last half.
constexpr std::size_t lanes_per_slice = has_byte_popcount ? lanes_per_byte : lanes_per_byte / 2;
constexpr std::size_t slices_per_level = lanes_per_slot / lanes_per_slice;

HWY_INLINE std::size_t block_width() { return vectors_per_row * vector_bytes(); }

VectorUnit vector_unit() {
  return {vector_bytes(), block_width(), lanes_per_slot, lanes_per_slice};
}

HWY_INLINE void flush_row(const Block block, std::size_t row, std::uint8_t* counts) {
  const hn::Repartition<std::uint16_t, ByteTag> wide;
  const hn::Half<ByteTag> half;
  std::uint16_t* const entries = block.entries + row * strip_width;
  const bool is_started = std::exchange(block.started[row], 1) != 0;
  for (std::size_t at = 0; at < block_width(); at += hn::Lanes(half)) {
    auto sums = hn::PromoteTo(wide, hn::Load(half, counts + at));
    if (is_started) sums = hn::SaturatedAdd(sums, hn::Load(wide, entries + at));
    hn::Store(sums, wide, entries + at);
    hn::Store(hn::Zero(half), half, counts + at);
  }
}

HWY_INLINE void fetch_table_row(const Block& block, std::size_t row) {
  __builtin_prefetch(block.entries + row * strip_width, 1);
  __builtin_prefetch(block.entries + row * strip_width + strip_width / 2, 1);
}

HWY_INLINE void flush_waiting_row(const Block& block) {
  const std::optional<std::size_t> row = std::exchange(block.waiting->row, std::nullopt);
  if (row) flush_row(block, *row, block.waiting->counts.data());
}

void flush_counts(const Block& block, std::size_t first_row, std::size_t rows) {
  const Block copy = block;  // which no store can change
  const std::size_t end = first_row + rows;
  for (std::size_t row = first_row; row < end; ++row) {
    fetch_table_row(copy, row + tile_rows);
    flush_row(copy, row, copy.counts + row * block_width());
  }
  flush_waiting_row(block);
}

HWY_INLINE bool has_reached_128(Bytes counts) {
  const hn::RebindToSigned<ByteTag> d;
  return !hn::AllFalse(d, hn::Lt(hn::BitCast(d, counts), hn::Zero(d)));
}

HWY_NOINLINE void empty_full_rows(const Block& block, std::size_t first_row,
                                  std::span<const Instruction> instructions) {
  for (const Instruction instruction : instructions) {
    const std::size_t row = first_row + row_of(instruction);
    std::uint8_t* const counts = block.counts + row * block_width();
    const Bytes any = hn::Or(hn::Load(ByteTag(), counts),
                             hn::Load(ByteTag(), counts + block_width() - vector_bytes()));
    if (!has_reached_128(any)) continue;
    fetch_table_row(block, row);
    __builtin_prefetch(block.started + row, 1);
    flush_waiting_row(block);
    block.waiting->row = row;
    for (std::size_t at = 0; at < block_width(); at += vector_bytes()) {
      hn::Store(hn::Load(ByteTag(), counts + at), ByteTag(), &block.waiting->counts[at]);
      hn::Store(hn::Zero(ByteTag()), ByteTag(), counts + at);
    }
  }
}

// Adds one pass's matches to their rows. The slabs lie level by level, and a spill comes last.
template <std::size_t slices, std::size_t spill_levels, class Number>
struct PassCounter {
  static constexpr std::size_t levels = divide_up(slices, slices_per_level);
  static constexpr std::size_t slabs = (levels + spill_levels) * slabs_per_level;
  static constexpr bool is_narrow = std::is_same_v<Number, Narrow>;

  // With wide tables, counts are below 128 after each check. This is the most instructions that can
  // be added between two checks without overflowing a byte.
  static constexpr std::size_t safe_instructions =
      128 / ((levels + spill_levels * Spill::bytes_per_word) * lanes_per_slot);

  [[nodiscard]] HWY_INLINE std::uint8_t* row(Instruction instruction) const {
    return rows + row_of(instruction) * (is_narrow ? strip_width : block_width());
  }

  // A byte for each slot of one vector: the run's matches in the ordinary levels, or in the spill.
  template <bool in_spill, std::size_t length>
  [[nodiscard]] HWY_INLINE Bytes count_slots(const std::array<Instruction, length>& run,
                                             std::size_t vector) const {
    constexpr std::size_t vectors = length * (in_spill ? spill_levels : levels);
    constexpr std::size_t first_level = in_spill ? levels : 0;
    const auto get = [&](std::size_t i) NQUEENS_INLINED {
      const std::size_t level = first_level + i / length;
      return pass.matches(run[i % length], level * slabs_per_level + vector / slots_per_byte);
    };
    if constexpr (has_half_slots) {
      return count_halves<vectors>(get, vector);
    } else {
      Bytes sum = hn::Zero(ByteTag());
#pragma GCC unroll 8
      for (std::size_t i = 0; i != vectors; ++i) {
        const bool is_short = (i / length + 1) * slices_per_level > slices;
        sum = hn::Add(sum, in_spill ? count_spill(get(i), spill) : count_lanes(get(i), is_short));
      }
      return sum;
    }
  }

  // A byte for each bucket of one vector.
  template <std::size_t length>
  [[nodiscard]] HWY_INLINE Bytes count(const std::array<Instruction, length>& run,
                                       std::size_t vector) const {
    if constexpr (spill_levels == 0) return count_slots<false>(run, vector);
    const Bytes tops =
        counts_by_bucket(count_slots<true>(run, vector), spill, vector * vector_bytes());
    return hn::Add(tops, count_slots<false>(run, vector));
  }

  static HWY_INLINE Bytes add_to(std::uint8_t* counts, Bytes more) {
    const Bytes old = hn::Load(ByteTag(), counts);
    const Bytes sum = is_narrow ? hn::SaturatedAdd(more, old) : hn::Add(more, old);
    hn::Store(sum, ByteTag(), counts);
    return sum;
  }

  // Returns the bits that are set in any of the row's new counts.
  template <std::size_t length>
  HWY_INLINE Bytes add_run(const Instruction* first) const {
    __builtin_prefetch(row(first[instructions_ahead]), 1);
    std::array<Instruction, length> run;  // a copy, which no store can change
#pragma GCC unroll 4
    for (std::size_t i = 0; i < length; ++i) run[i] = first[i];
    std::uint8_t* const counts = row(run[0]);
    if constexpr (vectors_per_row == 1) return add_to(counts, count(run, 0));

    // Both come before any store, so that the row's two vectors share the loads of a slab.
    const Bytes left = count(run, 0);
    const Bytes right = count(run, vectors_per_row - 1);
    return hn::Or(add_to(counts, left), add_to(counts + vector_bytes(), right));
  }

  // Takes `unchecked` runs between two checks, as often as it can. Returns the next instruction.
  template <std::size_t length, std::size_t unchecked = 1>
  HWY_INLINE const Instruction* add_runs(const Instruction* next, std::size_t instructions) const {
    constexpr std::size_t step = length * unchecked;
    static_assert(step <= safe_instructions);
    for (const Instruction* const end = next + instructions / step * step; next != end;
         next += step) {
      fetch_later_instructions(next);
      Bytes any = hn::Zero(ByteTag());
#pragma GCC unroll 4
      for (std::size_t at = 0; at < step; at += length) {
        any = hn::Or(any, add_run<length>(next + at));
      }
      if (!is_narrow && has_reached_128(any)) [[unlikely]] {
        empty_full_rows(block, pass.first_row, {next, step});
      }
    }
    return next;
  }

  HWY_INLINE void add_all() const {
    const Instruction* next = pass.begin;

    // With more lanes, adding to a row is too small a share of the work for runs to save time.
    if constexpr (slabs <= 2 * slots_per_byte && safe_instructions >= 3) {
      static_assert(longest_run == 4);
      constexpr std::size_t longest =
          safe_instructions < longest_run ? longest_run / 2 : longest_run;
      next = add_runs<longest>(next, pass.in_runs[2]);
      next = add_runs<3>(next, pass.in_runs[1]);
      next = add_runs<2>(next, pass.in_runs[0]);
    }
    next = add_runs<1, std::min<std::size_t>(safe_instructions, 4)>(next, pass.end - next);
    add_runs<1>(next, pass.end - next);
  }

  PassWork pass;
  std::uint8_t* rows;  // from the pass's first
  const Block& block;
  const Spill::Map& spill;
};

template <std::size_t slices, std::size_t spill_levels, class Number>
HWY_NOINLINE void tally_slices(const LeafWork& work, const Block& block) {
  using Adder = PassCounter<slices, spill_levels, Number>;
  const auto spill = spill_levels > 0 ? work.spill->map : Spill::Map{};  // no store changes a copy
  const std::size_t row_bytes = Adder::is_narrow ? strip_width : block_width();
  for_each_pass<Adder::slabs>(work, [&](const PassWork pass) NQUEENS_INLINED {
    Adder{pass, block.counts + pass.first_row * row_bytes, block, spill}.add_all();
  });
}

template <class Number>
constexpr auto by_slices = []<std::size_t... i>(std::index_sequence<i...>) {
  return std::array{tally_slices<i + 1, 0, Number>...};
}(std::make_index_sequence<most_levels * slices_per_level>());

using Kernel = void(const LeafWork&, const Block&);

template <std::size_t spill_levels, class Number>
constexpr auto by_levels_below = []<std::size_t... i>(std::index_sequence<i...>) {
  return std::array<Kernel*, most_levels>{
      tally_slices<i * slices_per_level, spill_levels, Number>...};
}(std::make_index_sequence<most_levels - spill_levels + 1>());

template <class Number>
constexpr auto by_spill_levels = []<std::size_t... i>(std::index_sequence<i...>) {
  return std::array<std::array<Kernel*, most_levels>, sizeof...(i)>{
      by_levels_below<i + 1, Number>...};
}(std::make_index_sequence<most_spill_levels>());

template <class Number>
HWY_INLINE Kernel* kernel_for(std::size_t height, const Spill* spill) {
  if (spill == nullptr) return by_slices<Number>[(height - 1) / lanes_per_slice];
  return by_spill_levels<Number>[spill->height / lanes_per_slot - 1][height / lanes_per_slot];
}

void tally_leaf(const LeafWork& work, std::size_t height, const Block& block) {
  if (block.entries == nullptr) return kernel_for<Narrow>(height, work.spill)(work, block);
  kernel_for<Wide>(height, work.spill)(work, block);
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_tally_kernels(Simd simd) {
  unit = NQUEENS_DISPATCH(VectorUnit(), vector_unit, simd)();
  tally = NQUEENS_DISPATCH(Tally, tally_leaf, simd);
  flush = NQUEENS_DISPATCH(Flush, flush_counts, simd);
}
#endif
