// Lists of a quarter's placements, with one array for each field so that vectors can test many.
#pragma once

#include <array>
#include <cstdint>

#include "core/join/buffer.hpp"
#include "core/join/tables.hpp"

namespace nqueens::join {

// A stretch of a list. Kernels work on a copy: a vector store may alias anything, so fields behind
// a reference would be loaded again after each.
struct ListView {
  std::uint32_t *sums, *differences;
  std::uint32_t* labels;  // the columns, and what else the kernel in use needs
  std::size_t size;

  [[nodiscard]] ListView range(std::size_t first, std::size_t last) const {
    return {sums + first, differences + first, labels + first, last - first};
  }
};

class PlacementList {
 public:
  // The old placements may be lost.
  [[nodiscard]] ListView room_for(std::size_t size) {
    for (auto* field : {&sums_, &differences_, &labels_}) field->reserve(size);
    return {sums_.data(), differences_.data(), labels_.data(), size};
  }

 private:
  Buffer<std::uint32_t> sums_, differences_, labels_;
};

// The placements of one block, with a *stack* for each bucket.
//
//     p0 p1 p2 p3 p4 q0 q1 s0 ...        bounds 0, 5, 7, 7, ...
struct Stacks {
  std::uint32_t *sums, *differences;
  std::array<std::uint32_t, strip_width + 1> bounds;
  std::size_t height;  // of the tallest

  [[nodiscard]] std::size_t size() const { return bounds.back(); }
};

// A place in a list for each slot of a slab.
using Places = std::array<std::uint32_t, strip_width>;

}  // namespace nqueens::join
