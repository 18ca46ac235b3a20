// Scratch memory for kernels.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <memory>

namespace nqueens::join {

inline constexpr std::size_t max_vector_bytes = 64;

// Something outgrew its share of a worker's memory. The worker tries again on fewer cells.
struct OverBudget : std::exception {};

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

  // Makes room for `size` elements, keeping the first `kept`.
  void reserve(std::size_t size, std::size_t kept = 0) {
    if (data_ && size <= capacity_) return;
    if (kept == 0) data_.reset();
    const std::size_t capacity = std::max(size, capacity_ + capacity_ / 2);
    Pointer larger(static_cast<T*>(allocate_aligned(capacity * sizeof(T) + max_vector_bytes)));
    std::copy_n(data(), kept, larger.get());
    data_ = std::move(larger);
    capacity_ = capacity;
  }

  void assign_zeros(std::size_t size) {
    reserve(size);
    std::fill_n(data(), size, T{});
  }

 private:
  struct Free {
    void operator()(T* data) const { std::free(data); }
  };

  using Pointer = std::unique_ptr<T, Free>;

  Pointer data_;
  std::size_t capacity_ = 0;
};

}  // namespace nqueens::join
