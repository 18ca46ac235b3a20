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

// Exchanges the upper `width` bits of each group in `low` with the lower ones in `high`.
template <int width>
HWY_INLINE void swap_blocks(Words& low, Words& high) {
  const Words lower_halves = hn::Set(WordTag(), 0xFFFFFFFFU / ((1U << width) + 1));
  const Words change = hn::And(hn::Xor(hn::ShiftRight<width>(low), high), lower_halves);
  high = hn::Xor(high, change);
  low = hn::Xor(low, hn::ShiftLeft<width>(change));
}

// Two rounds of swaps on four vectors that are `width` apart in the matrix, where they then go.
template <int width>
HWY_INLINE void swap_twice(Words v0, Words v1, Words v2, Words v3, std::uint32_t* to) {
  const WordTag d;
  swap_blocks<2 * width>(v0, v2);
  swap_blocks<2 * width>(v1, v3);
  swap_blocks<width>(v0, v1);
  swap_blocks<width>(v2, v3);
  const std::size_t step = width * hn::Lanes(d);
  hn::Store(v0, d, to);
  hn::Store(v1, d, to + step);
  hn::Store(v2, d, to + 2 * step);
  hn::Store(v3, d, to + 3 * step);
}

void transpose_direction(std::uint32_t* draft, std::size_t row_stride, std::size_t planes,
                         std::uint32_t* to) {
  const WordTag d;
  const std::size_t words = hn::Lanes(d);
  for (std::size_t row = 0; row < draft_rows; ++row, draft += row_stride) {
    const auto take = [&](std::size_t vector) HWY_ATTR {
      const Words places = hn::Load(d, draft + vector * words);
      hn::Store(hn::Set(d, unused_place), d, draft + vector * words);
      return places;
    };
    swap_twice<8>(take(0), take(1), take(2), take(3), to + row * words);
  }
  for (std::size_t first = 0; first < planes; first += 8, to += 8 * words) {
    const auto load = [&](std::size_t vector) HWY_ATTR { return hn::Load(d, to + vector * words); };
    Words v0 = load(0), v1 = load(1), v2 = load(2), v3 = load(3);  // NOLINT(*-isolate-declaration)
    Words v4 = load(4), v5 = load(5), v6 = load(6), v7 = load(7);  // NOLINT(*-isolate-declaration)
    swap_blocks<4>(v0, v4), swap_blocks<4>(v1, v5), swap_blocks<4>(v2, v6), swap_blocks<4>(v3, v7);
    swap_twice<1>(v0, v1, v2, v3, to);
    swap_twice<1>(v4, v5, v6, v7, to + 4 * words);
  }
}

void transpose_draft(std::uint32_t* sums, std::uint32_t* differences, std::size_t row_stride, int n,
                     std::uint8_t* slab) {
  auto* const planes = reinterpret_cast<std::uint32_t*>(slab);
  transpose_direction(sums, row_stride, n, planes);
  transpose_direction(differences, row_stride, n, planes + max_count_size * hn::Lanes(WordTag()));
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_slab_kernel(Simd simd) {
  transpose = NQUEENS_DISPATCH(Transpose, transpose_draft, simd);
}
#endif
