#include "core/join/buffer.hpp"

#include <sys/mman.h>

#include <new>

namespace nqueens::join {

void* allocate_aligned(std::size_t bytes) {
  const bool is_huge = bytes >= huge_page_bytes;
  void* memory = nullptr;
  if (::posix_memalign(&memory, is_huge ? huge_page_bytes : max_vector_bytes, bytes) != 0) {
    throw std::bad_alloc();
  }
#ifdef MADV_HUGEPAGE
  if (is_huge) ::madvise(memory, bytes, MADV_HUGEPAGE);  // only a hint
#endif
  return memory;
}

}  // namespace nqueens::join
