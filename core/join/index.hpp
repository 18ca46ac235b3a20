// The placements on b's side of a join, as slabs.
//
// Testing all pairs would waste nearly every lane, because few pairs match. So for each prefix of
// the streams, the index keeps only the placements that this prefix leaves alone: about a third
// with one row, a tenth with two. Every a with the same first rows uses the same index.
//
// Each cell has a column in the table of matches, and a block is as many columns as a vector has
// bytes. The placements that survive a prefix go into two kinds of slab:
//
//   tally slab   | 8 of column 0 | 8 of column 1 | ... |   a byte for each column of one block
//   probe slab   | any placements, packed tight        |   with a list of their columns
//
// A tally slab is counted a byte at a time whatever the number of matches, but its short cells are
// padding. Where a slab would be too empty to pay, its placements go to the probe slabs.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/join/lists.hpp"
#include "core/join/slabs.hpp"

namespace nqueens::join {

class Index {
 public:
  using Slab = const std::uint8_t*;

  // The list itself, its filtered copies, and the drafts made from them.
  static constexpr std::size_t bytes_per_placement = 24;

  Index(const Kernels& kernels, SlabPool& pool, int n);

  // Takes in the source's placements and gives their cells columns, the longest first so that a
  // block's cells are alike. Both this and `filter` throw OverBudget or Cancelled.
  using Source = std::function<void(const PlacementMaker::Consumer&)>;
  void list(const Source& source, const CellWindow& cells, std::size_t byte_limit);

  // Makes the slabs, unless they are there for this prefix. A tally slab needs `least_fill` lanes.
  void filter(QuarterRows prefix, std::size_t least_fill, const std::stop_token& stop);

  // Returns the slabs' memory to the pool.
  void drop_slabs();

  [[nodiscard]] bool empty() const { return lists_[0].size == 0; }
  [[nodiscard]] bool has_tally_slabs() const { return !tally_slabs_.empty(); }
  [[nodiscard]] bool has_probe_slabs() const { return !probe_slabs_.empty(); }
  [[nodiscard]] std::size_t slab_bytes() const { return slab_bytes_; }
  [[nodiscard]] std::size_t blocks() const { return blocks_; }
  [[nodiscard]] const std::vector<Cell>& cell_of_column() const { return cell_of_column_; }

  // One group past the last may be asked for, and has no slabs.
  [[nodiscard]] std::span<const Slab> tally_slabs(std::size_t group, std::size_t block) const {
    const std::uint32_t* start = &tally_starts_[group * blocks_ + block];
    return {tally_slabs_.data() + start[0], tally_slabs_.data() + start[1]};
  }

  // The last of those slabs may have rows beyond these, which belong to the probe.
  [[nodiscard]] std::size_t tally_rows(std::size_t group, std::size_t block) const {
    return tally_rows_[group * blocks_ + block];
  }

  // After its planes, a probe slab has the table's column for each slot of its draft, in 16 bits.
  [[nodiscard]] std::span<const Slab> probe_slabs(std::size_t group) const {
    return {probe_slabs_.data() + probe_starts_[group],
            probe_slabs_.data() + probe_starts_[group + 1]};
  }

  [[nodiscard]] std::size_t probe_slab_bytes() const;

 private:
  void number_columns(const std::vector<std::uint32_t>& lengths);
  void add_groups(QuarterRows prefix, std::size_t depth, Placement placed,
                  const std::stop_token& stop);
  void add_group(const PlacementList& survivors);
  void add_tally_slabs(const PlacementList& survivors);
  void finish_block(std::size_t first_slot, std::size_t rows);
  void add_probe_slabs(const PlacementList& placements);
  [[nodiscard]] std::size_t slots() const;
  [[nodiscard]] std::size_t column_of(std::size_t slot) const;
  std::uint8_t* allocate(std::size_t bytes);

  const Kernels& kernels_;
  SlabPool& pool_;
  std::size_t n_;
  std::size_t slab_bytes_;
  std::array<std::uint8_t, max_vector_bytes> byte_of_slot_{};
  std::size_t blocks_ = 0;
  std::vector<Cell> cell_of_column_;

  // lists_[i] is what the first i queens of the current prefix leave. Labels are slots.
  std::array<PlacementList, max_lines> lists_;
  PlacementList leftovers_;

  std::optional<LineSet> prefix_lines_;
  std::size_t least_fill_ = 0;
  std::vector<Slab> tally_slabs_;
  std::vector<std::uint32_t> tally_starts_, tally_rows_;
  std::vector<Slab> probe_slabs_;
  std::vector<std::uint32_t> probe_starts_;
  std::vector<SlabPool::Chunk> chunks_;
  std::size_t chunk_used_ = 0;

  // For the current group.
  Buffer<std::uint32_t> lengths_;  // of each slot
  Buffer<std::uint32_t> turns_;    // of each survivor in its slot
  Buffer<std::uint32_t> draft_sums_, draft_differences_;
};

}  // namespace nqueens::join
