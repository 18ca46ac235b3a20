#include "core/join/buffer.hpp"

#include <sys/mman.h>

#include <new>

namespace nqueens::join {
namespace {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;
constexpr std::align_val_t vector_alignment{max_vector_bytes};

}  // namespace

// Large buffers are mapped directly, because malloc would hold on to those that are outgrown. That
// would add 8% to the memory of a count of n = 22.
AlignedMemory allocate_aligned(std::size_t bytes) {
  if (bytes < huge_page_bytes) return {::operator new(bytes, vector_alignment), {}};

  // The spare huge page lets the buffer start on one. What is never touched takes no memory.
  std::size_t room = bytes + huge_page_bytes;
  void* start = ::mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  const Release release{start, room};
  std::align(huge_page_bytes, bytes, start, room);
#ifdef MADV_HUGEPAGE
  ::madvise(start, bytes, MADV_HUGEPAGE);  // only a hint
#endif
  return {start, release};
}

void Release::operator()(void* memory) const {
  if (mapping == nullptr) return ::operator delete(memory, vector_alignment);
  ::munmap(mapping, mapped_bytes);
}

}  // namespace nqueens::join
