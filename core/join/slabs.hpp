// A slab holds as many placements as a vector has bits, one in each bit lane. It is stored as 2n
// vectors, the planes: one for each diagonal, with a bit set where that placement leaves it free.
//
//   planes 0 .. n-1    the diagonals of constant row + column
//   planes n .. 2n-1   the diagonals of constant column - row
//
// An empty lane is zero in every plane, so it matches nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "core/join/buffer.hpp"

namespace nqueens::join {

// Before transposing, a slab is 32 vectors of 32-bit signatures for each direction. The signature
// in word w of vector v becomes bit v of word w in the planes.
inline constexpr std::size_t draft_vectors = 32;

// The slabs of a worker's two indexes come from one pool, which caps their sum.
class SlabPool {
 public:
  using Chunk = Buffer<std::uint8_t>;
  static constexpr std::size_t chunk_bytes = std::size_t{128} << 10;

  explicit SlabPool(std::size_t byte_limit) : chunks_left_(byte_limit / chunk_bytes) {}

  Chunk take() {
    Chunk chunk;
    if (!spare_.empty()) {
      chunk = std::move(spare_.back());
      spare_.pop_back();
      return chunk;
    }
    if (chunks_left_ == 0) throw OverBudget();
    --chunks_left_;
    chunk.reserve(chunk_bytes);
    return chunk;
  }

  void give_back(std::vector<Chunk>& chunks) {
    for (Chunk& chunk : chunks) spare_.push_back(std::move(chunk));
    chunks.clear();
  }

 private:
  std::size_t chunks_left_;
  std::vector<Chunk> spare_;
};

}  // namespace nqueens::join
