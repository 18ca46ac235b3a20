// The join engine's vector code, as built for one target.
#pragma once

#include <cstdint>
#include <optional>

#include "core/join/job.hpp"
#include "core/join/kernels/spill.hpp"
#include "core/join/lists.hpp"
#include "core/join/match_counter.hpp"
#include "core/join/program.hpp"
#include "core/simd/target.hpp"

namespace nqueens::join {

// One step of a search. A placement that still lacks some rows has the label
//
//     bit  31            16 15                                          0
//         |  its columns   |  the free squares left to try in its next row  |     never none
//
// Each parent has one child, on the lowest of its squares in the first of the rows. Those with more
// to try stay in their list. A child of the last row is labelled with its columns alone.
struct Growth {
  std::size_t parents, children;
};
using Extend = Growth(const ListView& parents, QuarterRows rows, const ListView& children);

// Writes the placements whose columns have a cell, labelled with its place in row 0 of the tables.
// Returns how many. The old labels are lost, and one more than the last of `cell_of` may be read.
using Label = std::size_t(const ListView& placements, const Cell* cell_of, const Tables& tables,
                          const ListView& labelled);

// Writes the placements that share no diagonal with the queen. Returns how many.
using FilterList = std::size_t(const ListView& placements, Placement queen, const ListView& kept);

// The same for stacks, where `kept` has a first bound of 0 and room for as many. A vector past the
// end of each may be touched. The scratch needs two words for each vector of them, and two more.
using FilterStacks = void(const Stacks& stacks, Placement queen, Stacks& kept,
                          std::uint32_t* scratch);

// Lists the pairs of squares that do not attack each other, and the steps that make their masks.
using PairSquares = void(const MaskList& first, const MaskList& second, std::uint32_t first_mask,
                         MaskList& pairs, Step* steps);

// Where a stream's entries count.
struct RowMap {
  const Cell* cell_of;  // by the columns of head and tail. One more may be read
  std::uint32_t cells, first_row;
};

// Writes an entry for each head and tail that do not attack each other, if their cell is wanted.
// Returns how many.
using PairUp = std::size_t(const MaskList& heads, const MaskList& tails, RowMap rows,
                           Entry* entries);

// A *slab* has a vector, or *plane*, for each diagonal, with a bit, or *lane*, for each placement.
// The bit is set if the placement takes that diagonal. A *slot* is a byte, and holds up to eight
// neighbours in a list, which the slab's *draft* names:
//
//     a list:       p0 p1 p2 . q0 q1 ...       starts 0, 4, ...   ends 3, 6, ...
//     each plane:   byte 0 | p0 p1 p2 . . . . . |  byte 1 | q0 q1 . . . . . . |  ...
//
// On some targets a slot is half a byte instead, and holds four. A draft then names the lower
// halves of all bytes, and after them the upper ones.
//
// Planes 0 to n − 1 are the sums, and those from 32 on the differences. An unused lane takes every
// sum, so that it matches nothing. Up to eight places past an end are read, but not used.
inline constexpr std::uint32_t lanes_per_byte = 8;
inline constexpr std::size_t planes_per_slab = 2 * max_count_size;

struct Draft {
  const std::uint32_t *sums, *differences;
  const std::uint32_t *starts, *ends;  // one of each for a slot
  std::uint32_t skipped;               // from each start, for the slabs before this one
};

using Transpose = void(const Draft& draft, std::uint8_t* slab);

// The most slabs that a kernel works on at once. More would push their masks out of the L1 cache.
inline constexpr std::size_t slabs_at_once = 8;

// The masks of squares, heads and tails for each slab. The odd size spreads them over the cache.
inline constexpr std::size_t mask_stride = max_masks + 49;
inline constexpr std::size_t masks_per_slab = 3 * mask_stride;

struct LeafWork {
  const Program* program;
  const Leaf* leaf;
  const std::uint8_t* slabs;
  std::uint8_t* masks;      // scratch
  Placement unsieved = {};  // queens of the leaf that may still attack lanes, if there is one slab
  const Spill* spill = nullptr;  // describes the last slabs, if they are a spill
};

// The counts of the row that filled last. They wait here until the next one fills, while that row
// of the table is prefetched.
struct WaitingRow {
  alignas(max_vector_bytes) std::array<std::uint8_t, strip_cells> counts;
  std::optional<std::size_t> row;
};

// Where a tally counts one block of cells. The arrays begin at row 0 of the tables.
struct Block {
  std::uint8_t* counts;             // a byte for each cell. Narrow tables are their own counts
  Wide* entries = nullptr;          // of wide tables
  std::uint8_t* started = nullptr;  // for each row: while this is 0, its entries stand for zeros
  WaitingRow* waiting = nullptr;    // for wide tables
};

// The ordinary slabs hold so many placements of each of a block's stacks. This adds each entry's
// matches to its row of counts. With wide tables, a row that nears the limit of a byte is emptied
// at once, and waits to be flushed.
using Tally = void(const LeafWork& work, std::size_t height, const Block& block);

// Adds some rows of counts to the tables, and leaves them zero. It adds the waiting row too,
// wherever that lies, so that none waits afterwards.
using Flush = void(const Block& block, std::size_t first_row, std::size_t rows);

// The slabs hold a stretch of an index, whose labels are given. This gives the counter each
// match.
using Probe = void(const LeafWork& work, std::size_t slabs, const std::uint32_t* labels,
                   MatchCounter& counter);

// One colour's table. Its rows are the columns of the other colour's.
struct DotSide {
  Tables table;
  std::span<const std::uint16_t> row_weights;  // a multiple of tile_rows
};

// The sum of one[i][j] × other[j][i] × the smaller of the two rows' weights. Nothing if an entry
// is above `largest`, which may be at most max_dot_entry. The tables have one size of entry.
using Dot = std::optional<std::uint64_t>(const DotSide& one, const DotSide& other, Wide largest);
inline constexpr std::uint16_t max_dot_entry = 0x1FFF;

struct VectorUnit {
  std::size_t bytes = 32;
  std::size_t block_cells = 64;  // the slots of one or two slabs
  std::size_t slot_lanes = 4;
  std::size_t tally_step = 4;  // the lanes that the tally counts at once: all 8 of a byte, or half

  [[nodiscard]] std::size_t words() const { return bytes / sizeof(std::uint32_t); }
  [[nodiscard]] std::size_t lanes() const { return bytes * lanes_per_byte; }
  [[nodiscard]] std::size_t slots() const {
    return slot_lanes == lanes_per_byte ? bytes : 2 * bytes;
  }
  [[nodiscard]] std::size_t tallest_tally() const { return slabs_at_once * lanes() / block_cells; }
};

struct Kernels {
  explicit Kernels(Simd simd) {
    add_list_kernels(simd);
    add_slab_kernel(simd);
    add_spill_kernel(simd);
    add_tally_kernels(simd);
    add_probe_kernel(simd);
    add_dot_kernel(simd);
  }

  VectorUnit unit;
  Extend* extend = nullptr;
  Label* label = nullptr;
  FilterList* filter_list = nullptr;
  FilterStacks* filter_stacks = nullptr;
  PairSquares* pair_squares = nullptr;
  PairUp* pair_up = nullptr;
  Transpose* transpose = nullptr;
  PlanSpill* plan_spill = nullptr;
  Tally* tally = nullptr;
  Flush* flush = nullptr;
  Probe* probe = nullptr;
  Dot* dot = nullptr;

 private:
  // Each is in the file that holds the kernel.
  void add_list_kernels(Simd simd);
  void add_slab_kernel(Simd simd);
  void add_spill_kernel(Simd simd);
  void add_tally_kernels(Simd simd);
  void add_probe_kernel(Simd simd);
  void add_dot_kernel(Simd simd);
};

}  // namespace nqueens::join
