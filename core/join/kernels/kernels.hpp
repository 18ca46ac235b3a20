// The join engine's vector code, as built for one target.
#pragma once

#include <cstdint>
#include <optional>

#include "core/join/job.hpp"
#include "core/join/lists.hpp"
#include "core/join/program.hpp"
#include "core/simd/target.hpp"

namespace nqueens::join {

// Writes the parents, each with every queen of the row that it does not attack. Returns how many.
using Extend = std::size_t(ListView parents, const QuarterRow& row, ListView children);

// Writes the placements that share no diagonal with the queen. Returns how many.
using Filter = std::size_t(ListView placements, Placement queen, ListView kept);

// Lists the pairs of squares that do not attack each other, and the steps that make their masks.
using PairSquares = void(const MaskList& first, const MaskList& second, std::uint32_t first_mask,
                         MaskList& pairs, Step* steps);

// Writes an entry for each head and tail that do not attack each other, with their columns in
// place of its row. Returns how many.
using PairUp = std::size_t(const MaskList& heads, const MaskList& tails, Entry* entries);

// A *draft* is 8 rows of placements, with one in a row for each byte of a vector. A *slab* is the
// draft transposed: a vector, or *plane*, for each diagonal, with a bit, or *lane*, for each
// placement. The bit is set if the placement takes that diagonal.
//
//     draft, 128 bits:  row 0 | p0 p4 p8 p12 | p1 p5 p9 p13 | p2 p6 p10 p14 | p3 p7 p11 p15 |
//                       row 1 | q0 q4 q8 q12 | ...
//     each plane:       byte 0 | p0 q0 . . . . . . |  byte 1 | p1 q1 . . . . . . |  ...
//
// Planes 0 to n − 1 are the sums, and those from 32 on the differences. An unused place in a draft
// takes every diagonal, so that it matches nothing. Transposing leaves all places unused.
inline constexpr std::size_t draft_rows = 8;
inline constexpr std::uint32_t unused_place = 0xFFFFFFFF;
inline constexpr std::size_t planes_per_slab = 2 * max_count_size;
using Transpose = void(std::uint32_t* sums, std::uint32_t* differences, std::size_t row_stride,
                       int n, std::uint8_t* slab);

// The most slabs that a kernel works on at once. More would push their masks out of the L1 cache.
inline constexpr std::size_t slabs_at_once = 8;

// The masks of squares, heads and tails for each slab. The odd size spreads them over the cache.
inline constexpr std::size_t mask_stride = max_masks + 49;
inline constexpr std::size_t masks_per_slab = 3 * mask_stride;

struct LeafWork {
  const Program* program;
  const Leaf* leaf;
  const std::uint8_t* slabs;
  std::uint8_t* masks;  // scratch
};

// Where a tally counts one block of cells. All three begin at row 0 of the tables.
struct Block {
  std::uint8_t* counts;    // a byte for each cell
  std::uint16_t* entries;  // of the tables
  std::uint8_t* started;   // for each row: while this is 0, its entries stand for zeros
};

// The slabs hold so many draft rows of one block, each cell in a byte of its own. This adds each
// entry's matches to its row of counts. A row that nears the limit of a byte is flushed at once.
using Tally = void(const LeafWork& work, std::size_t rows_in_use, const Block& block);

// Adds some rows of counts to the tables, and leaves them zero.
using Flush = void(const Block& block, std::size_t first_row, std::size_t rows);

// The slabs hold a stretch of an index, whose labels are given. This adds one to the table for each
// match.
using Probe = void(const LeafWork& work, std::size_t slabs, const std::uint32_t* labels,
                   std::uint16_t* table);

// One colour's table. Its rows are the columns of the other colour's.
struct DotSide {
  Tables table;
  std::span<const std::uint16_t> row_weights;  // a multiple of tile_rows
};

// The sum of one[i][j] × other[j][i] × the smaller of the two rows' weights. Nothing if an entry
// has a bit outside `entry_mask`, which may be at most max_dot_entry.
using Dot = std::optional<std::uint64_t>(const DotSide& one, const DotSide& other,
                                         std::uint16_t entry_mask);
inline constexpr std::uint16_t max_dot_entry = 0x1FFF;

struct VectorUnit {
  std::size_t bytes = 32;
  std::size_t block_cells = 64;  // one or two slabs side by side
  std::size_t tally_step = 4;    // the draft rows that the tally counts at once: all 8, or half

  [[nodiscard]] std::size_t most_tally_rows() const {
    return slabs_at_once * bytes / block_cells * draft_rows;
  }
};

struct Kernels {
  explicit Kernels(Simd simd) {
    add_list_kernels(simd);
    add_slab_kernel(simd);
    add_tally_kernels(simd);
    add_probe_kernel(simd);
    add_dot_kernel(simd);
  }

  VectorUnit unit;
  Extend* extend = nullptr;
  Filter* filter = nullptr;
  PairSquares* pair_squares = nullptr;
  PairUp* pair_up = nullptr;
  Transpose* transpose = nullptr;
  Tally* tally = nullptr;
  Flush* flush = nullptr;
  Probe* probe = nullptr;
  Dot* dot = nullptr;

 private:
  // Each is in the file that holds the kernel.
  void add_list_kernels(Simd simd);
  void add_slab_kernel(Simd simd);
  void add_tally_kernels(Simd simd);
  void add_probe_kernel(Simd simd);
  void add_dot_kernel(Simd simd);
};

}  // namespace nqueens::join
