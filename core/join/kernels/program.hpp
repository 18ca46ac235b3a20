// A group's streamed placements, compiled so that testing one against a slab is a single AND.
//
//     a stream's rows:   | prefix | head | tail |       head and tail have one or two rows each
//
// A *leaf* is one placement of the prefix. For each slab, the leaf first makes *masks*: the lanes
// that are safe from a square, and from them the lanes that are safe from a pair of squares. An
// *instruction* then names the mask of a head, the mask of a tail, and the row to count their
// matches in.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace nqueens::join {

// Makes the next mask from two others, or from two diagonals of a slab.
struct Step {
  std::uint8_t left, right;
};

inline constexpr std::size_t max_masks = 256;  // of squares, of heads and of tails, each

//     bit  31            16 15     8 7      0
//         |       row      |  tail  |  head  |       the row counts from its pass's first_row
using Instruction = std::uint32_t;

constexpr std::size_t head_of(Instruction instruction) { return instruction & 0xFF; }
constexpr std::size_t tail_of(Instruction instruction) { return instruction >> 8 & 0xFF; }
constexpr std::size_t row_of(Instruction instruction) { return instruction >> 16; }
inline constexpr std::size_t max_rows_in_pass = std::size_t{1} << 16;

// Room past the last instruction, where kernels touch whole vectors and look for rows to fetch
// early.
inline constexpr std::size_t instructions_ahead = 40;

// A *run* is some neighbouring instructions with the same row. A pass may start with runs, longest
// first:
//
//     rows:   5 5 5 5   9 9 9   2 2   7 7   5   3
inline constexpr std::size_t longest_run = 4;

// New masks for pairs, if it has any, and then the instructions that use them. Heads are numbered
// from the start of the pairs' masks, and tails from the end of the first heads:
//
//     | first heads | tails, and more heads, in the order in which streams need them |
struct Pass {
  std::uint8_t first_heads;
  std::uint8_t kept;  // masks that stay from the pass before: none, or the first heads
  std::uint16_t steps;
  std::uint32_t instructions;
  std::uint32_t first_row;

  // How many of the instructions are in runs of 2, of 3 and of 4.
  std::array<std::uint32_t, longest_run - 1> in_runs = {};
};

struct Leaf {
  std::uint64_t columns;  // of the prefix's queens, four bits each, the first lowest
  std::uint32_t first_step, square_steps;
  std::uint32_t first_pass, passes;
  std::uint32_t first_instruction;
};

struct Program {
  int rows_after_prefix = 0;
  std::vector<Leaf> leaves;
  std::vector<Pass> passes;
  std::vector<Step> steps;
  std::vector<Instruction> instructions;

  [[nodiscard]] bool has_paired_heads() const { return rows_after_prefix >= 3; }
  [[nodiscard]] bool has_paired_tails() const { return rows_after_prefix == 4; }
};

// The placements of one or two rows, from which the compiler pairs up longer ones. A word is
//
//     bit  31            16 15     8 7      0
//         |     columns    |  mask  |  mask  |       once for a tail and once for a head
struct MaskList {
  static constexpr std::size_t room = max_masks + 16;  // with a vector to spare

  alignas(64) std::uint32_t sums[room], differences[room], words[room];
  std::size_t size = 0;

  // What follows the last placement attacks everything, so that kernels can read whole vectors.
  void close(std::size_t placements) {
    size = placements;
    std::fill_n(sums + size, room - max_masks, ~std::uint32_t{0});
  }
};

}  // namespace nqueens::join
