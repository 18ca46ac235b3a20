// A block's stacks are very uneven, and slabs as tall as the tallest would be two thirds empty. So
// ordinary slabs stop lower, and what sticks out shares the slots of a *spill*. There a stack's top
// takes one, two or four slots:
//
//     stack               0    1    2    3
//     placements         19    5   37    9       in 5 slabs, or:
//     ordinary slab       8    5    8    8
//     spill              | 8  8  8  5 |  8  3  -  -  |  1  |
//                          stack 2        0             3
//
// The tally has a byte of counts for each slot. It adds up those of a stack, and moves the sum to
// the bucket's byte. Most targets can move bytes only within 128 bits, so there each 16 buckets
// share their own 16 slots. The widest target shares all 64, but has no tops in two slots.
#pragma once

#include <array>
#include <cstdint>

#include "core/join/kernels/lists.hpp"

namespace nqueens::join {

struct Spill {
  static constexpr std::size_t bytes_per_word = 4;
  static constexpr std::uint8_t no_byte = 0x80;

  // Multiplying a word by this adds to each of its bytes the `bytes` − 1 before it.
  static constexpr std::uint32_t factor_to_add(std::size_t bytes) {
    return 0x01010101U >> 8 * (bytes_per_word - bytes);
  }

  // How the tally turns the bytes' counts into the buckets'.
  struct Map {
    std::array<std::uint32_t, strip_width / bytes_per_word> factors;  // 1 where bytes stay apart
    std::array<std::uint8_t, strip_width> byte_of;  // the byte that has each bucket's count
  };

  std::size_t height;   // how many placements a slot can hold, through all the spill's levels
  Places starts, ends;  // of each slot's placements, for a Draft
  Map map;
};

// Of the placements from `bottom` up, returns the height that stays in ordinary slabs. If that is
// not all of them, the rest are in the spill. Only a spill that saves a slab is made.
using PlanSpill = std::size_t(const Stacks& stacks, std::size_t bottom, Spill& spill);

}  // namespace nqueens::join
