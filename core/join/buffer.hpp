// Scratch memory for kernels.
#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <memory>
#include <new>

namespace nqueens::join {

inline constexpr std::size_t max_vector_bytes = 64;

// Something outgrew its share of a worker's memory. The worker tries again on fewer cells.
struct OverBudget : std::exception {};

// Unlike std::vector it is aligned for vectors, has one spare at the end, and is never cleared.
template <class T>
class Buffer {
 public:
  [[nodiscard]] T* data() const { return data_.get(); }
  T& operator[](std::size_t i) const { return data_.get()[i]; }

  // Makes room for `size` elements, keeping the first `kept`.
  void reserve(std::size_t size, std::size_t kept = 0) {
    if (data_ && size <= capacity_) return;
    if (kept == 0) data_.reset();
    const std::size_t capacity = size + size / 2;
    Pointer larger(
        static_cast<T*>(::operator new(capacity * sizeof(T) + max_vector_bytes, alignment)));
    std::copy_n(data(), kept, larger.get());
    data_ = std::move(larger);
    capacity_ = capacity;
  }

  void assign_zeros(std::size_t size) {
    reserve(size);
    std::fill_n(data(), size, T{});
  }

 private:
  static constexpr std::align_val_t alignment{max_vector_bytes};

  struct Free {
    void operator()(T* data) const { ::operator delete(data, alignment); }
  };

  using Pointer = std::unique_ptr<T, Free>;

  Pointer data_;
  std::size_t capacity_ = 0;
};

}  // namespace nqueens::join
