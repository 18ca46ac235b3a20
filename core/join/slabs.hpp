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

// Before transposing, a slab is a draft: for each direction, 8 rows of 32-bit signatures, with as
// many slots in a row as a vector has bytes. Row r of a slot becomes bit r of one byte in the
// planes.
inline constexpr std::size_t draft_rows = 8;

// Which byte that is: a row is four vectors, and vector q fills byte q of every word.
constexpr std::size_t byte_of_slot(std::size_t slot, std::size_t vector_bytes) {
  const std::size_t words = vector_bytes / 4;
  return slot % words * 4 + slot / words;
}

// The slabs of a worker's two indexes come from one pool, which caps their sum.
class SlabPool {
 public:
  using Chunk = Buffer<std::uint8_t>;

  explicit SlabPool(std::size_t byte_limit)
      : chunk_bytes_(byte_limit >= 8 * huge_page_bytes ? huge_page_bytes : huge_page_bytes / 16),
        chunks_left_(byte_limit / chunk_bytes_) {}

  [[nodiscard]] std::size_t chunk_size() const { return chunk_bytes_ - max_vector_bytes; }

  Chunk take() {
    Chunk chunk;
    if (!spare_.empty()) {
      chunk = std::move(spare_.back());
      spare_.pop_back();
      return chunk;
    }
    if (chunks_left_ == 0) throw OverBudget();
    --chunks_left_;
    chunk.reserve(chunk_size());
    return chunk;
  }

  void give_back(std::vector<Chunk>& chunks) {
    for (Chunk& chunk : chunks) spare_.push_back(std::move(chunk));
    chunks.clear();
  }

 private:
  std::size_t chunk_bytes_;
  std::size_t chunks_left_;
  std::vector<Chunk> spare_;
};

}  // namespace nqueens::join
