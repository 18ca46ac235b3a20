// The join engine's vector code, as built for one target.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/join/job.hpp"
#include "core/join/kernels/lists.hpp"
#include "core/join/kernels/program.hpp"
#include "core/join/kernels/spill.hpp"
#include "core/simd/target.hpp"

namespace nqueens::join {

// One step of listing a quarter's placements. A placement that still lacks some rows has the label
//
//     bit  31            16 15                                          0
//         |  its columns   |  the free squares left to try in its next row  |
//
// At least one square is free. Each parent has one child, on the lowest of its squares in the first
// of the rows. Parents with more squares to try stay in their list. A child of the last row is
// labelled with its columns alone.
struct Extended {
  std::size_t parents_left, children;
};
using Extend = Extended(const ListView& parents, QuarterRows rows, const ListView& children);

// Keeps the placements that share no diagonal with the queen. `kept` has a first bound of 0 and
// room for as many. A vector past the end of each may be touched. The scratch needs two words for
// each vector of them, and two more.
using FilterStacks = void(const Stacks& stacks, Placement queen, Stacks& kept,
                          std::uint32_t* scratch);

// Lists the pairs of squares that do not attack each other, and the steps that make their masks.
using PairSquares = void(const MaskList& first, const MaskList& second, std::uint32_t first_mask,
                         MaskList& pairs, Step* steps);

// Where a stream's instructions count.
struct RowMap {
  const Bucket* bucket_of;  // by the columns of head and tail. One more may be read
  std::uint32_t buckets, first_row;
};

// Writes an instruction for each head and tail that do not attack each other, if their bucket is
// wanted. Returns how many.
using PairUp = std::size_t(const MaskList& heads, const MaskList& tails, RowMap rows,
                           Instruction* instructions);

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
  std::uint8_t* masks;  // scratch

  const Spill* spill = nullptr;  // describes the last slabs, if they are a spill
};

// A row of counts that is nearly full has to be added to its table, which is seldom in a cache. So
// it waits here until the next one comes, while the CPU fetches the table's row. This saves 3 to
// 5% of the time at n = 28, and less on smaller boards, whose rows fill less often.
struct WaitingRow {
  alignas(max_vector_bytes) std::array<std::uint8_t, strip_width> counts;
  std::optional<std::size_t> row;
};

// Where a tally counts one block of buckets. The arrays begin at row 0 of the tables.
struct Block {
  std::uint8_t* counts;             // a byte for each bucket. Narrow tables are their own counts
  Wide* entries = nullptr;          // of wide tables
  std::uint8_t* started = nullptr;  // for each row: while this is 0, its entries stand for zeros
  WaitingRow* waiting = nullptr;
};

// The ordinary slabs hold `height` placements of each of a block's stacks. This adds each
// instruction's matches to its row of counts. With wide tables, a row that nears the limit of a
// byte is emptied at once.
using Tally = void(const LeafWork& work, std::size_t height, const Block& block);

// Adds some rows of counts to the tables, and leaves them zero. It adds the waiting row too.
using Flush = void(const Block& block, std::size_t first_row, std::size_t rows);

// Growing works on *states*: boards with queens in some rows of both of a colour's quarters. A
// state's label is the number of its indexed bucket, above `column_bits` bits for the columns that
// are taken in the quarter that is being filled. A list of states starts on a whole vector, and is
// followed by a vector of `label_of_no_state`.
struct GrowingRow {
  QuarterRow row;
  int column_bits;
};
inline constexpr std::uint32_t label_of_no_state = 0xFFFF;

// Adds the parents that have a free square in the row to the states that wait for it. It takes
// whole vectors of parents until `enough` states wait. States that wait for a stream's last row
// have labels alone, and null pointers for the diagonals.
struct Enlisted {
  std::size_t parents_taken, waiting;
};
using Enlist = Enlisted(const ListView& parents, const GrowingRow& next, const ListView& waiting,
                        std::size_t enough);

// Makes one child of each waiting state. Returns how many have squares left, and so still wait.
using Grow = std::size_t(const ListView& waiting, const GrowingRow& next, const ListView& children);

// The same for a stream's last row, whose children are matches. Each adds one to the byte at its
// *place*, which is its label without the lowest bit: the number of queens implies that bit. A byte
// that wraps to 0 has its place added to the carries.
using CountMatches = std::size_t(const ListView& waiting, const GrowingRow& next,
                                 const ListView& scratch, std::uint8_t* counts,
                                 std::vector<std::uint32_t>& carries);

// A *sheaf* is the neighbouring indexed buckets whose counts go into a table together.
inline constexpr std::size_t sheaf_width = 16;

// How a stream's counts become a sheaf of its table. The counts lie bucket by bucket, and a table
// row by row, so they are transposed first. Then each set of columns has a byte, or *lane*, for
// each bucket that was grown.
struct Harvest {
  static constexpr std::uint8_t no_lane = 0x80;

  // Where the lanes of a set of columns are after the transposition.
  static constexpr std::uint32_t offset_of(LineSet columns, std::size_t vector_bytes) {
    const std::size_t place = columns >> 1;
    const std::size_t in_vector = place & (vector_bytes - 1);
    return static_cast<std::uint32_t>((place - in_vector) * sheaf_width +
                                      place % sheaf_width * vector_bytes + in_vector -
                                      place % sheaf_width);
  }

  // The offsets of a table row's columns, and of their mirror image.
  struct Row {
    std::uint32_t own, mirror;
  };

  std::size_t places;        // of one bucket
  std::uint8_t* transposed;  // scratch, as large as one stream's counts
  std::span<const Row> rows;

  // A bucket of the sheaf has a lane of its own, or reads that of its mirror image, or is zero.
  std::array<std::uint8_t, sheaf_width> own_lanes, mirror_lanes;
};

// Writes the first rows of the sheaf at which `table` begins, and leaves the counts zero.
using HarvestCounts = void(std::uint8_t* counts, const Harvest& harvest, std::size_t rows,
                           const Tables& table);

// One colour's table. Its rows are the columns of the other colour's.
struct WeightedTable {
  Tables table;
  std::span<const std::uint16_t> row_weights;  // a multiple of tile_rows
};

// The sum of one[i][j] × other[j][i] × the smaller of the two rows' weights. Nothing if an entry
// is above `largest`, which may be at most max_dot_entry. The tables have one size of entry.
using Dot = std::optional<std::uint64_t>(const WeightedTable& one, const WeightedTable& other,
                                         Wide largest);
inline constexpr std::uint16_t max_dot_entry = 0x1FFF;

struct VectorUnit {
  std::size_t bytes = 32;
  std::size_t block_width = 64;  // the slots of one or two slabs
  std::size_t slot_lanes = 4;
  std::size_t slice_lanes = 4;  // of a slot, that one popcount takes: a byte, or half of one

  [[nodiscard]] std::size_t words() const { return bytes / sizeof(std::uint32_t); }
  [[nodiscard]] std::size_t lanes() const { return bytes * lanes_per_byte; }
  [[nodiscard]] std::size_t slots() const {
    return slot_lanes == lanes_per_byte ? bytes : 2 * bytes;
  }
  [[nodiscard]] std::size_t tallest_tally() const { return slabs_at_once * lanes() / block_width; }
};

struct Kernels {
  explicit Kernels(Simd simd) {
    add_list_kernels(simd);
    add_slab_kernel(simd);
    add_spill_kernel(simd);
    add_tally_kernels(simd);
    add_growing_kernels(simd);
    add_dot_kernel(simd);
  }

  VectorUnit unit;
  Extend* extend = nullptr;

  FilterStacks* filter_stacks = nullptr;
  PairSquares* pair_squares = nullptr;
  PairUp* pair_up = nullptr;
  Transpose* transpose = nullptr;
  PlanSpill* plan_spill = nullptr;
  Tally* tally = nullptr;
  Flush* flush = nullptr;
  Enlist* enlist = nullptr;
  Grow* grow = nullptr;
  CountMatches* count_matches = nullptr;
  HarvestCounts* harvest = nullptr;
  Dot* dot = nullptr;

 private:
  // Each is in the file that holds the kernel.
  void add_list_kernels(Simd simd);
  void add_slab_kernel(Simd simd);
  void add_spill_kernel(Simd simd);
  void add_tally_kernels(Simd simd);
  void add_growing_kernels(Simd simd);
  void add_dot_kernel(Simd simd);
};

}  // namespace nqueens::join
