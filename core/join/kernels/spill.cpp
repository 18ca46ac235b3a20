#include "core/join/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/join/kernels/spill.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/join/kernels/counts-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using namespace nqueens::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

static_assert(tallest_spill == Spill::bytes_per_word * lanes_per_byte);

// A bit for each stack.
HWY_INLINE std::uint64_t taller_than(const Stacks& stacks, std::size_t height) {
  const WordTag d;
  const Words limit = hn::Set(d, static_cast<std::uint32_t>(height));
  std::uint64_t taller = 0;
  for (std::size_t cell = 0; cell < strip_cells; cell += hn::Lanes(d)) {
    const Words sizes =
        hn::Sub(hn::LoadU(d, &stacks.bounds[cell + 1]), hn::LoadU(d, &stacks.bounds[cell]));
    taller |= std::uint64_t{bits_of_mask(hn::Lt(limit, sizes))} << cell;
  }
  return taller;
}

// The cells whose tops take a word, and those whose tops take a byte.
struct Tops {
  std::uint64_t in_words, in_bytes;

  [[nodiscard]] HWY_INLINE Tops sharing_with(std::size_t first_cell) const {
    const std::uint64_t cells = low_bits<std::uint64_t>(cells_sharing_a_spill) << first_cell;
    return {in_words & cells, in_bytes & cells};
  }

  [[nodiscard]] HWY_INLINE bool fit() const {
    std::size_t most_bytes = 0;
    for (std::size_t first = 0; first < strip_cells; first += cells_sharing_a_spill) {
      const Tops some = sharing_with(first);
      most_bytes = std::max(most_bytes, hwy::PopCount(some.in_words) * Spill::bytes_per_word +
                                            hwy::PopCount(some.in_bytes));
    }
    return most_bytes <= cells_sharing_a_spill;
  }
};

HWY_INLINE void lay_out(const Stacks& stacks, std::uint32_t height, Tops tops, Spill& spill) {
  spill.ends.fill(0);
  spill.map.factors.fill(1);
  spill.map.byte_of.fill(Spill::no_byte);
  for (std::size_t first = 0; first < strip_cells; first += cells_sharing_a_spill) {
    std::size_t byte = first;
    const auto add = [&](int cell, std::uint32_t bytes) {
      const std::uint32_t start = stacks.bounds[cell] + height;
      const std::uint32_t end = stacks.bounds[cell + 1];
      spill.map.byte_of[cell] =
          static_cast<std::uint8_t>(byte - first + (bytes > 1 ? byte_with_word_count : 0));
      for (std::uint32_t i = 0; i < bytes; ++i, ++byte) {
        spill.starts[byte] = start + i * lanes_per_byte;
        spill.ends[byte] = end;
      }
    };
    for (const int cell : bits_of(tops.sharing_with(first).in_words)) {
      spill.map.factors[byte / Spill::bytes_per_word] = Spill::adding_factor;
      add(cell, Spill::bytes_per_word);
    }
    for (const int cell : bits_of(tops.sharing_with(first).in_bytes)) add(cell, 1);
  }
}

std::size_t plan_lowest_spill(const Stacks& stacks, std::size_t bottom, Spill& spill) {
  const std::size_t all = stacks.height - bottom;
  std::size_t height = round_up(all - std::min(all, tallest_spill), lanes_per_byte);
  for (; height + lanes_per_byte < all; height += lanes_per_byte) {
    const std::uint64_t in_words = taller_than(stacks, bottom + height + lanes_per_byte);
    if (const Tops tops{in_words, taller_than(stacks, bottom + height) ^ in_words}; tops.fit()) {
      lay_out(stacks, static_cast<std::uint32_t>(bottom + height), tops, spill);
      return height;
    }
  }
  return all;
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_spill_kernel(Simd simd) {
  plan_spill = NQUEENS_DISPATCH(PlanSpill, plan_lowest_spill, simd);
}
#endif
