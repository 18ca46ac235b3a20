// Runs a program against a stretch of the index, all within one core's caches. For each leaf it
// drops the placements that the prefix attacks, makes slabs of the rest, and uses them at once.
#pragma once

#include <array>
#include <stop_token>

#include "core/join/kernels/kernels.hpp"

namespace nqueens::join {

// Neighbouring leaves differ only in their last queens, so the list after each queen is kept.
class Sieve {
 public:
  explicit Sieve(const Kernels& kernels) : kernels_(kernels) {}

  void start(ListView placements, QuarterRows prefix);

  // Those that are safe from the leaf's queens. They are a copy, which the caller may overwrite.
  ListView survivors(const Leaf& leaf);

 private:
  const Kernels& kernels_;
  QuarterRows prefix_;
  std::uint64_t columns_ = 0;  // of the last leaf
  bool is_first_ = true;
  std::array<PlacementList, max_lines> lists_;
  std::array<ListView, max_lines + 1> after_{};  // so many queens
};

class Matcher {
 public:
  Matcher(const Kernels& kernels, int n);

  // Before a tally: makes room for these tables, and for cells of so many placements. The tables
  // need not be cleared, which would take as long as filling them on a small board.
  void prepare_tally(Tables tables, std::size_t cells, std::size_t longest_cell);

  // The placements are all of one block. `flush` completes the block's entries in the tables.
  void tally(const Program& program, const Group& group, ListView placements,
             std::size_t first_cell, const std::stop_token& stop);
  void flush(const Group& group, std::size_t first_cell);

  // After a tally: clears the rows that it never reached.
  void finish_tally(std::span<const Stream> streams, const std::stop_token& stop);

  void probe(const Program& program, const Group& group, ListView placements, Tables tables,
             const std::stop_token& stop);

 private:
  std::size_t fill_draft(ListView placements);
  Block block_at(std::size_t first_cell);
  [[nodiscard]] std::uint8_t* slab(std::size_t number) const {
    return slabs_.data() + number * planes_per_slab * kernels_.unit.bytes;
  }

  const Kernels& kernels_;
  int n_;
  Sieve sieve_;
  std::array<std::uint32_t, strip_cells> place_of_cell_{};  // in a row of the draft
  Buffer<std::uint32_t> draft_sums_, draft_differences_;    // all unused between leaves
  Buffer<std::uint8_t> counts_;                             // all zero between blocks
  Tables tables_{};
  std::vector<std::uint8_t> started_;  // for each block and row of the tables
  std::size_t longest_cell_ = 0, draft_size_ = 0, counts_size_ = 0;
  bool is_clean_ = true;  // false if a stop has left counts behind
  Buffer<std::uint8_t> slabs_, masks_;
};

}  // namespace nqueens::join
