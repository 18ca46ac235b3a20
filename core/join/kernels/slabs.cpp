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

BlockDepth block_depth(const std::uint32_t* lengths, std::uint32_t step, std::size_t least_fill) {
  const WordTag d;
  const Words first = hn::Load(d, lengths);
  const Words second = hn::Load(d, lengths + hn::Lanes(d));
  const Words third = hn::Load(d, lengths + 2 * hn::Lanes(d));
  const Words fourth = hn::Load(d, lengths + 3 * hn::Lanes(d));
  const auto lanes_in = [&](std::uint32_t first_rows) HWY_ATTR {
    const Words rows = hn::Set(d, first_rows);
    const Words sum = hn::Add(hn::Add(hn::Min(first, rows), hn::Min(second, rows)),
                              hn::Add(hn::Min(third, rows), hn::Min(fourth, rows)));
    return hn::GetLane(hn::SumOfLanes(d, sum));
  };
  const std::uint32_t longest =
      hn::GetLane(hn::MaxOfLanes(d, hn::Max(hn::Max(first, second), hn::Max(third, fourth))));
  std::uint32_t rows = (longest + step - 1) & ~(step - 1);
  while (rows > 0 && (lanes_in(rows) - lanes_in(rows - step)) * draft_rows < least_fill * step) {
    rows -= step;
  }
  return {longest, rows};
}

// byte_of_slot within each block, where the number of words is a power of two.
void columns_of_slots(const std::uint32_t* slots, std::uint16_t* columns) {
  const WordTag d;
  const hn::RebindToSigned<WordTag> as_signed;
  const hn::Rebind<std::uint16_t, WordTag> narrow;
  const auto words = static_cast<std::uint32_t>(hn::Lanes(d));
  for (std::size_t at = 0; at < draft_rows * bytes_in_vector(); at += words) {
    const Words slot = hn::LoadU(d, slots + at);
    const Words block = hn::AndNot(hn::Set(d, 4 * words - 1), slot);
    const Words word = hn::And(slot, hn::Set(d, words - 1));
    const Words vector = hn::And(hn::ShiftRightSame(slot, std::countr_zero(words)), hn::Set(d, 3));
    const Words column = hn::Or3(block, hn::ShiftLeft<2>(word), vector);
    hn::Store(hn::DemoteTo(narrow, hn::BitCast(as_signed, column)), narrow, columns + at);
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

void transpose_direction(const Draft& draft, const std::uint32_t* signatures, std::size_t planes,
                         std::uint32_t* to) {
  const WordTag d;
  const hn::RebindToSigned<WordTag> as_signed;
  const std::size_t words = hn::Lanes(d);
  alignas(max_vector_bytes) std::array<std::uint32_t, 32 * hn::MaxLanes(d)> matrix;
  for (std::uint32_t row = 0; row < draft_rows; ++row) {
    const auto number = hn::BitCast(as_signed, hn::Set(d, draft.first_row + row));
    const auto free_diagonals = [&](std::size_t vector) HWY_ATTR {
      const auto lengths = hn::BitCast(as_signed, hn::Load(d, draft.lengths + vector * words));
      const Words in_use = hn::BitCast(d, hn::VecFromMask(as_signed, hn::Lt(number, lengths)));
      return hn::AndNot(hn::LoadU(d, signatures + row * draft.row_stride + vector * words), in_use);
    };
    swap_twice<8>(free_diagonals(0), free_diagonals(1), free_diagonals(2), free_diagonals(3),
                  &matrix[row * words]);
  }
  const auto load = [&](std::size_t vector)
                        HWY_ATTR { return hn::Load(d, &matrix[vector * words]); };
  for (std::size_t eight = 0; eight < planes; eight += 8) {
    for (const std::size_t first : {eight, eight + 1}) {
      swap_twice<2>(load(first), load(first + 2), load(first + 4), load(first + 6),
                    &matrix[first * words]);
    }
  }
  for (std::size_t plane = 0; plane < planes; plane += 2) {
    Words low = load(plane);
    Words high = load(plane + 1);
    swap_blocks<1>(low, high);
    hn::Store(low, d, to + plane * words);
    if (plane + 1 < planes) hn::Store(high, d, to + (plane + 1) * words);
  }
}

void transpose_draft(const Draft& draft, std::size_t n, std::uint8_t* slab) {
  auto* const planes = reinterpret_cast<std::uint32_t*>(slab);
  transpose_direction(draft, draft.sums, n, planes);
  transpose_direction(draft, draft.differences, n, planes + n * hn::Lanes(WordTag()));
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_slab_kernels(Simd simd) {
  vector_bytes = NQUEENS_DISPATCH(std::size_t(), bytes_in_vector, simd)();
  measure_block = NQUEENS_DISPATCH(MeasureBlock, block_depth, simd);
  label_lanes = NQUEENS_DISPATCH(LabelLanes, columns_of_slots, simd);
  transpose = NQUEENS_DISPATCH(Transpose, transpose_draft, simd);
}
#endif
