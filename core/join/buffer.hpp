// Scratch memory for kernels.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace nqueens::join {

inline constexpr std::size_t max_vector_bytes = 64;

// Aligned for vectors, and in huge pages where the system has them: the kernels jump about in
// megabytes, and a miss in the page table costs as much as a slab's work.
inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;
void* allocate_aligned(std::size_t bytes);

// Unlike std::vector it is aligned, has a vector to spare at the end, and is never cleared.
template <class T>
class Buffer {
 public:
  [[nodiscard]] T* data() const { return data_.get(); }
  T& operator[](std::size_t i) const { return data_.get()[i]; }

  // Makes room for `size` elements. If the buffer has to grow, what it held is lost.
  void reserve(std::size_t size) {
    if (data_ && size <= capacity_) return;
    data_.reset();
    capacity_ = std::max(size, capacity_ + capacity_ / 16);
    data_.reset(static_cast<T*>(allocate_aligned(capacity_ * sizeof(T) + max_vector_bytes)));
  }

  void assign(std::size_t size, T value) {
    reserve(size);
    std::fill_n(data(), size, value);
  }

 private:
  struct Free {
    void operator()(T* data) const { std::free(data); }
  };

  std::unique_ptr<T, Free> data_;
  std::size_t capacity_ = 0;
};

}  // namespace nqueens::join
