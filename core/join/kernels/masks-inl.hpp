// Making a leaf's masks for some slabs, and testing an instruction. Compiled once for each target.
#if defined(NQUEENS_JOIN_MASKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_JOIN_MASKS_INL
#undef NQUEENS_JOIN_MASKS_INL
#else
#define NQUEENS_JOIN_MASKS_INL
#endif

#include <utility>

#include "core/join/kernels/kernels.hpp"
#include "core/simd/words-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::HWY_NAMESPACE {

using ByteTag = hn::Repartition<std::uint8_t, WordTag>;
using Bytes = hn::Vec<ByteTag>;

HWY_INLINE std::size_t vector_bytes() { return hn::Lanes(ByteTag()); }

// Below 512 bits, a row of a block's counts takes two vectors. That halves the work of reading
// instructions.
inline constexpr std::size_t vectors_per_row = hn::MaxLanes(ByteTag()) < join::strip_width ? 2 : 1;

// Without a byte popcount, the halves of a byte are looked up in a table one by one. Then they may
// as well be slots of their own, one for each vector of the row, which short stacks fill better.
// AVX-512 has only one vector in a row. SSSE3 keeps whole bytes like it, so that any x86 machine
// tests that code.
inline constexpr bool has_byte_popcount = HWY_ARCH_ARM || HWY_TARGET <= HWY_AVX3_DL;
inline constexpr bool has_half_slots = HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4;
inline constexpr std::size_t slots_per_byte = has_half_slots ? 2 : 1;
inline constexpr std::size_t lanes_per_slot = join::lanes_per_byte / slots_per_byte;

// The slabs that give each bucket of a block one slot make a *level*.
inline constexpr std::size_t slabs_per_level = vectors_per_row / slots_per_byte;
inline constexpr std::size_t most_levels = join::slabs_at_once / slabs_per_level;

// The slabs' masks lie a fixed distance apart, so that one address reaches them all.
HWY_INLINE std::size_t mask_at(std::size_t slab, std::size_t mask) {
  return (slab * join::masks_per_slab + mask) * vector_bytes();
}

struct PassWork {
  const join::Instruction *begin, *end;
  std::size_t first_row;
  const std::uint8_t *heads, *tails;
  const std::uint32_t* in_runs;

  // The lanes of a slab that share no diagonal with the instruction's queens.
  [[nodiscard]] HWY_INLINE Bytes matches(join::Instruction instruction, std::size_t slab) const {
    const std::uint8_t* const head = heads + mask_at(0, join::head_of(instruction));
    const std::uint8_t* const tail = tails + mask_at(0, join::tail_of(instruction));
    return hn::And(hn::Load(ByteTag(), head + mask_at(slab, 0)),
                   hn::Load(ByteTag(), tail + mask_at(slab, 0)));
  }
};

// A program is often larger than a core's caches, and the CPU does not read far enough ahead in it.
HWY_INLINE void fetch_later_instructions(const join::Instruction* next) {
  __builtin_prefetch(next + 384);
}

// Makes a mask for each step and slab, and returns the next step. A square is safe for the lanes
// that take neither of its diagonals, and a pair for those that are safe from both its squares.
template <std::size_t slabs, bool from_planes>
HWY_INLINE const join::Step* make_masks(const join::Step* step, std::size_t count,
                                        const std::uint8_t* from, std::uint8_t* to) {
  const ByteTag d;
  const std::size_t stride =
      (from_planes ? join::planes_per_slab : join::masks_per_slab) * vector_bytes();
  for (; count > 0; --count, ++step, to += vector_bytes()) {
    const std::uint8_t* const lefts = from + step->left * vector_bytes();
    const std::uint8_t* const rights = from + step->right * vector_bytes();
#pragma GCC unroll 8
    for (std::size_t slab = 0; slab < slabs; ++slab) {
      const Bytes left = hn::Load(d, lefts + slab * stride);
      const Bytes right = hn::Load(d, rights + slab * stride);
      hn::Store(from_planes ? hn::Not(hn::Or(left, right)) : hn::And(left, right), d,
                to + mask_at(slab, 0));
    }
  }
  return step;
}

// Calls visit(PassWork) for each pass of the leaf, with its masks in place.
template <std::size_t slabs, class Visit>
HWY_INLINE void for_each_pass(const join::LeafWork& work, const Visit& visit) {
  const join::Program& program = *work.program;
  const join::Leaf leaf = *work.leaf;
  std::uint8_t* const squares = work.masks;
  std::uint8_t* const pairs = squares + mask_at(0, join::mask_stride);
  const std::uint8_t* const heads = program.has_paired_heads() ? pairs : squares;
  const join::Step* step = program.steps.data() + leaf.first_step;
  const join::Instruction* instruction = program.instructions.data() + leaf.first_instruction;
  step = make_masks<slabs, true>(step, leaf.square_steps, work.slabs, squares);
  for (const join::Pass& pass : std::span(program.passes).subspan(leaf.first_pass, leaf.passes)) {
    step = make_masks<slabs, false>(step, pass.steps, squares, pairs + mask_at(0, pass.kept));
    const std::uint8_t* const tails =
        program.has_paired_tails() ? pairs + mask_at(0, pass.first_heads) : squares;
    visit(PassWork{instruction, instruction + pass.instructions, pass.first_row, heads, tails,
                   pass.in_runs.data()});
    instruction += pass.instructions;
  }
}

}  // namespace nqueens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
