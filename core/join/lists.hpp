// Lists of a quarter's placements, with one array for each field so that vectors can test many.
#pragma once

#include <cstdint>

#include "core/join/buffer.hpp"

namespace nqueens::join {

// A stretch of a list. Kernels take it by value: a vector store may alias anything, so fields
// behind a reference would be loaded again after each.
struct ListView {
  std::uint32_t *sums, *differences;
  std::uint32_t*
      labels;  // the columns while a list is made; in an index, the cell's place in a table
  std::size_t size;

  [[nodiscard]] ListView part(std::size_t first, std::size_t last) const {
    return {sums + first, differences + first, labels + first, last - first};
  }
};

class PlacementList {
 public:
  static constexpr std::size_t bytes_per_placement = 12;

  // The old placements may be lost. There is a slab's worth to spare, for padding.
  [[nodiscard]] ListView room_for(std::size_t size) {
    for (auto* field : {&sums_, &differences_, &labels_})
      field->reserve(size + 8 * max_vector_bytes);
    return {sums_.data(), differences_.data(), labels_.data(), size};
  }

 private:
  Buffer<std::uint32_t> sums_, differences_, labels_;
};

}  // namespace nqueens::join
