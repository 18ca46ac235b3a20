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
// The tally then has to move each count to its cell's byte, which only some targets can do quickly.
#pragma once

#include <array>
#include <cstdint>

#include "core/join/lists.hpp"

namespace nqueens::join {

inline constexpr std::size_t tallest_spill = 32;

struct Spill {
  Places starts, ends;                            // of each byte's placements, for a Draft
  std::array<std::uint8_t, strip_cells> byte_of;  // each cell's first byte
  std::uint64_t cells;                            // a bit for each that spills
  std::size_t words;                              // the cells that take one, which come first
};

// Of the placements from `bottom` up, returns the height that stays in ordinary slabs. If that is
// not all of them, the rest are in the spill. Only a spill that saves a slab is made.
using PlanSpill = std::size_t(const Stacks& stacks, std::size_t bottom, Spill& spill);

}  // namespace nqueens::join
