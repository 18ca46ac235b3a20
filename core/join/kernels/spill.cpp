#include "core/join/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/join/kernels/spill.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/simd/words-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using namespace nqueens::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

constexpr std::size_t bytes_per_word = tallest_spill / lanes_per_byte;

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

HWY_INLINE void lay_out(const Stacks& stacks, std::uint32_t height, std::uint64_t in_words,
                        std::uint64_t in_bytes, Spill& spill) {
  spill.ends.fill(0);
  spill.cells = in_words | in_bytes;
  spill.words = std::popcount(in_words);
  std::size_t byte = 0;
  const auto add = [&](std::uint64_t cells, std::uint32_t bytes) {
    for (const int cell : bits_of(cells)) {
      const std::uint32_t start = stacks.bounds[cell] + height;
      const std::uint32_t end = stacks.bounds[cell + 1];
      for (std::uint32_t i = 0; i < bytes; ++i) {
        spill.starts[byte + i] = start + i * lanes_per_byte;
        spill.ends[byte + i] = end;
      }
      spill.byte_of[cell] = static_cast<std::uint8_t>(byte);
      byte += bytes;
    }
  };
  add(in_words, bytes_per_word);
  add(in_bytes, 1);
}

std::size_t plan_lowest_spill(const Stacks& stacks, std::size_t bottom, Spill& spill) {
  const std::size_t all = stacks.height - bottom;
  std::size_t height = round_up(all - std::min(all, tallest_spill), lanes_per_byte);
  for (; height + lanes_per_byte < all; height += lanes_per_byte) {
    const std::uint64_t in_words = taller_than(stacks, bottom + height + lanes_per_byte);
    const std::uint64_t in_bytes = taller_than(stacks, bottom + height) ^ in_words;
    if (std::popcount(in_words) * bytes_per_word + std::popcount(in_bytes) <= strip_cells) {
      lay_out(stacks, static_cast<std::uint32_t>(bottom + height), in_words, in_bytes, spill);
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
