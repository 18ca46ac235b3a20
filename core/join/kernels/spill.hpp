// A block's stacks are very uneven, and slabs as tall as the tallest would be two thirds empty. So
// ordinary slabs stop lower, and what sticks out shares one more slab, the *spill*. There a top of
// up to 8 placements takes a byte, and one of up to 32 a word:
//
//     stack               0    1    2    3
//     placements         11    5   37    9       in 5 slabs, or:
//     ordinary slab       8    5    8    8
//     spill              | 8  8  8  5 |  3  |  1  |
//                          stack 2       0     3
//
// The tally then moves each count to its cell's byte. Most targets can move bytes only within 128
// bits, so there each 16 cells share their own 16 bytes of the spill.
#pragma once

#include <array>
#include <cstdint>

#include "core/join/lists.hpp"

namespace nqueens::join {

inline constexpr std::size_t tallest_spill = 32;

struct Spill {
  static constexpr std::size_t bytes_per_word = 4;
  static constexpr std::uint8_t no_byte = 0x80;

  // Times this, the last byte of a word holds the sum of all four.
  static constexpr std::uint32_t adding_factor = 0x01010101;

  // How the tally turns the bytes' counts into the cells'.
  struct Map {
    std::array<std::uint32_t, strip_cells / bytes_per_word> factors;  // 1 where bytes stay apart
    std::array<std::uint8_t, strip_cells> byte_of;  // each cell's count, among the bytes it shares
  };

  Places starts, ends;  // of each byte's placements, for a Draft
  Map map;
};

// Of the placements from `bottom` up, returns the height that stays in ordinary slabs. If that is
// not all of them, the rest are in the spill. Only a spill that saves a slab is made.
using PlanSpill = std::size_t(const Stacks& stacks, std::size_t bottom, Spill& spill);

}  // namespace nqueens::join
