// Scratch memory for kernels.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace nqueens::join {

inline constexpr std::size_t max_vector_bytes = 64;

struct Release {
  void* mapping = nullptr;  // only for a large buffer
  std::size_t mapped_bytes = 0;

  void operator()(void* memory) const;
};
using AlignedMemory = std::unique_ptr<void, Release>;

// Aligned for vectors, and in huge pages where the system has them: the kernels jump about in
// megabytes, and a miss in the page table costs as much as a slab's work.
AlignedMemory allocate_aligned(std::size_t bytes);

// Unlike std::vector it is aligned, has a vector to spare at the end, and is never cleared.
template <class T>
class Buffer {
 public:
  [[nodiscard]] T* data() const { return static_cast<T*>(data_.get()); }
  T& operator[](std::size_t i) const { return data()[i]; }

  // Makes room for `size` elements. If the buffer has to grow, what it held is lost.
  void reserve(std::size_t size) {
    if (data_ && size <= capacity_) return;
    data_.reset();
    capacity_ = std::max(size, capacity_ + capacity_ / 16);
    data_ = allocate_aligned(capacity_ * sizeof(T) + max_vector_bytes);
  }

  void assign(std::size_t size, T value) {
    reserve(size);
    std::fill_n(data(), size, value);
  }

 private:
  AlignedMemory data_;
  std::size_t capacity_ = 0;
};

}  // namespace nqueens::join
