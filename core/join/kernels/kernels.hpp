// The join engine's vector code, as built for one target.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "core/join/index.hpp"
#include "core/join/model.hpp"
#include "core/join/stream.hpp"
#include "core/join/table.hpp"
#include "core/simd/target.hpp"

namespace nqueens::join {

// Sets `children` to the parents from `first` to before `last`, each with every queen of the row
// that it does not attack.
using Extend = void(const PlacementList& parents, std::size_t first, std::size_t last,
                    const QuarterRow& row, PlacementList& children);

// Sets `kept` to the placements that share no diagonal with the queen.
using Filter = void(const PlacementList& placements, Placement queen, PlacementList& kept);

// Given the lengths of a block's slots: the longest, and the rows to tally. Those come `step` at a
// time, for as long as they are as full as a slab with `least_fill` lanes in use.
struct BlockDepth {
  std::uint32_t longest, tallied;
};
using MeasureBlock = BlockDepth(const std::uint32_t* lengths, std::uint32_t step,
                                std::size_t least_fill);

struct Draft {
  const std::uint32_t *sums, *differences;
  std::size_t row_stride;
  const std::uint32_t*
      lengths;  // a slot's row r is in use if first_row + r is less than its length
  std::uint32_t first_row;
};
using Transpose = void(const Draft& draft, std::size_t n, std::uint8_t* slab);

// Turns a slab's worth of slots into columns of the table.
using LabelLanes = void(const std::uint32_t* slots, std::uint16_t* columns);

// The tally sets the table to the matches in the tally slabs. The probe adds those in the others.
using Match = void(const Stream& stream, const Index& index, JoinScratch& scratch, Table& table,
                   const std::stop_token& stop);

// The sum that DotSide describes. Nothing if an entry has a bit outside `entry_mask`, which may be
// at most max_dot_entry.
using Dot = std::optional<std::uint64_t>(const DotSide& one, const DotSide& other,
                                         std::uint16_t entry_mask);
inline constexpr std::uint16_t max_dot_entry = 0x1FFF;

struct Kernels {
  explicit Kernels(Simd simd) {
    add_list_kernels(simd);
    add_slab_kernels(simd);
    add_tally_kernel(simd);
    add_probe_kernel(simd);
    add_dot_kernel(simd);
  }

  [[nodiscard]] std::size_t lanes() const { return vector_bytes * 8; }
  [[nodiscard]] VectorUnit unit() const { return {lanes(), tally_step == draft_rows}; }

  std::size_t vector_bytes = 0;
  std::uint32_t tally_step = 0;  // the rows of a slab that the tally counts at once: all or half
  Extend* extend = nullptr;
  Filter* filter = nullptr;
  MeasureBlock* measure_block = nullptr;
  LabelLanes* label_lanes = nullptr;
  Transpose* transpose = nullptr;
  Match* tally = nullptr;
  Match* probe = nullptr;
  Dot* dot = nullptr;

 private:
  // Each is in the file that holds the kernel.
  void add_list_kernels(Simd simd);
  void add_slab_kernels(Simd simd);
  void add_tally_kernel(Simd simd);
  void add_probe_kernel(Simd simd);
  void add_dot_kernel(Simd simd);
};

}  // namespace nqueens::join
