// Running a stream's program on a slab, and testing an entry. Compiled once for each target.
#if defined(NQUEENS_JOIN_MASKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_JOIN_MASKS_INL
#undef NQUEENS_JOIN_MASKS_INL
#else
#define NQUEENS_JOIN_MASKS_INL
#endif

#include "core/join/kernels/kernels.hpp"
#include "core/simd/words-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::HWY_NAMESPACE {

using ByteTag = hn::Repartition<std::uint8_t, WordTag>;
using Bytes = hn::Vec<ByteTag>;

HWY_INLINE std::size_t bytes_at(join::Offset offset) {
  return offset * (hn::Lanes(ByteTag()) / join::offset_scale);
}

HWY_INLINE Bytes load_at(const std::uint8_t* vectors, join::Offset offset) {
  return hn::Load(ByteTag(), vectors + bytes_at(offset));
}

HWY_INLINE void fill_masks(const join::Stream::Group& group, const std::uint8_t* slab,
                           std::uint8_t* masks) {
  const ByteTag d;
  std::uint8_t* next = masks;
  for (const join::Stream::Step& step : group.squares) {
    hn::Store(hn::And(load_at(slab, step.left), load_at(slab, step.right)), d, next);
    next += hn::Lanes(d);
  }
  for (const join::Stream::Step& step : group.parts) {
    hn::Store(hn::And(load_at(masks, step.left), load_at(masks, step.right)), d, next);
    next += hn::Lanes(d);
  }
}

// The lanes of the slab that the entry does not attack.
template <int parts>
HWY_INLINE Bytes matches(const join::Stream::Entry& entry, const std::uint8_t* masks) {
  const Bytes two = hn::And(load_at(masks, entry.masks[0]), load_at(masks, entry.masks[1]));
  return parts == 2 ? two : hn::And(two, load_at(masks, entry.masks[2]));
}

// An index is larger than the caches, and its slabs are too short for the hardware to get ahead.
HWY_INLINE void prefetch_slab(const std::uint8_t* slab, std::size_t bytes) {
  for (std::size_t at = 0; at < bytes; at += 64) __builtin_prefetch(slab + at, 0, 2);
}

}  // namespace nqueens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
