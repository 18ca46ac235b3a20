// Making slabs: a 32 × 32 bit matrix is transposed in every word of the vectors at once, by
// swapping ever smaller blocks across the diagonal. That takes shifts alone, so it suits any vector
// width.
#include "core/join/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/join/kernels/slabs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/simd/words-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using namespace nqueens::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

std::size_t bytes_in_vector() { return hn::Lanes(WordTag()) * sizeof(std::uint32_t); }

std::uint32_t count_full_slabs(const std::uint32_t* lengths, std::size_t least_fill) {
  const WordTag d;
  std::size_t placed = 0;
  for (std::uint32_t slabs = 0;; ++slabs) {
    Words fitting = hn::Zero(d);
    for (std::size_t at = 0; at < bytes_in_vector(); at += hn::Lanes(d)) {
      fitting = hn::Add(fitting, hn::Min(hn::Load(d, lengths + at), hn::Set(d, 8 * (slabs + 1))));
    }
    const std::size_t with_next = hn::GetLane(hn::SumOfLanes(d, fitting));
    if (with_next - placed < least_fill) return slabs;
    placed = with_next;
  }
}

// Exchanges the upper `width` bits of each group in `low` with the lower ones in `high`.
template <int width>
HWY_INLINE void swap_blocks(Words& low, Words& high) {
  const Words lower_halves = hn::Set(WordTag(), 0xFFFFFFFFU / ((1U << width) + 1));
  const Words change = hn::And(hn::Xor(hn::ShiftRight<width>(low), high), lower_halves);
  high = hn::Xor(high, change);
  low = hn::Xor(low, hn::ShiftLeft<width>(change));
}

// Two rounds of swaps, on the vectors first, first + width, first + 2 width and first + 3 width.
template <int width>
HWY_INLINE void swap_twice(const std::uint32_t* from, std::size_t first, std::uint32_t* to) {
  const WordTag d;
  const std::size_t at = first * hn::Lanes(d);
  const std::size_t step = width * hn::Lanes(d);
  Words v0 = hn::LoadU(d, from + at);
  Words v1 = hn::LoadU(d, from + at + step);
  Words v2 = hn::LoadU(d, from + at + 2 * step);
  Words v3 = hn::LoadU(d, from + at + 3 * step);
  swap_blocks<2 * width>(v0, v2);
  swap_blocks<2 * width>(v1, v3);
  swap_blocks<width>(v0, v1);
  swap_blocks<width>(v2, v3);
  hn::Store(v0, d, to + at);
  hn::Store(v1, d, to + at + step);
  hn::Store(v2, d, to + at + 2 * step);
  hn::Store(v3, d, to + at + 3 * step);
}

void transpose_draft(const std::uint32_t* draft, std::size_t planes, std::uint8_t* slab) {
  const WordTag d;
  const std::size_t words = hn::Lanes(d);
  alignas(max_vector_bytes) std::array<std::uint32_t, draft_vectors * hn::MaxLanes(d)> work;
  for (std::size_t first = 0; first < 8; ++first) swap_twice<8>(draft, first, work.data());
  for (std::size_t first = 0; first < planes; first += 8) {
    swap_twice<2>(work.data(), first, work.data());
    swap_twice<2>(work.data(), first + 1, work.data());
  }
  auto* const to = reinterpret_cast<std::uint32_t*>(slab);
  for (std::size_t plane = 0; plane < planes; plane += 2) {
    Words low = hn::Load(d, &work[plane * words]);
    Words high = hn::Load(d, &work[(plane + 1) * words]);
    swap_blocks<1>(low, high);
    hn::Store(hn::Not(low), d, to + plane * words);
    if (plane + 1 < planes) hn::Store(hn::Not(high), d, to + (plane + 1) * words);
  }
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_slab_kernels(Simd simd) {
  vector_bytes = NQUEENS_DISPATCH(std::size_t(), bytes_in_vector, simd)();
  full_slabs = NQUEENS_DISPATCH(FullSlabs, count_full_slabs, simd);
  transpose = NQUEENS_DISPATCH(Transpose, transpose_draft, simd);
}
#endif
