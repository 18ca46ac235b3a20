// Running a stream's program on a slab, and testing an entry. Compiled once for each target.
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

HWY_INLINE std::size_t bytes_at(join::Offset offset) {
  return offset * (hn::Lanes(ByteTag()) / join::offset_scale);
}

HWY_INLINE Bytes load_at(const std::uint8_t* vectors, join::Offset offset) {
  return hn::Load(ByteTag(), vectors + bytes_at(offset));
}

// As many heads as fit in registers. The slabs share the work of reading an entry.
inline constexpr std::size_t slabs_at_once = 6;

// Several slabs' masks lie a fixed distance apart, so that one offset reaches them all.
HWY_INLINE std::size_t mask_table_bytes() { return (join::max_masks + 1) * hn::Lanes(ByteTag()); }

template <std::size_t... slab>
HWY_INLINE void fill_masks(const join::Stream::Group& group, const join::Index::Slab* slabs,
                           std::uint8_t* masks) {
  const std::array planes{slabs[slab]...};
  std::uint8_t* next = masks;
  const auto run = [&](join::Stream::Step step, const std::uint8_t* from, std::size_t table)
                       HWY_ATTR {
                         hn::Store(hn::And(load_at(from, step.left), load_at(from, step.right)),
                                   ByteTag(), next + table * mask_table_bytes());
                       };
  for (const join::Stream::Step step : group.squares) {
    (run(step, planes[slab], slab), ...);
    next += hn::Lanes(ByteTag());
  }
  for (const join::Stream::Step step : group.tails) {
    (run(step, masks + slab * mask_table_bytes(), slab), ...);
    next += hn::Lanes(ByteTag());
  }
}

// Calls visit(head of slab 0, head of slab 1, ...) with the lanes that are safe from the run's
// head. They travel as arguments because SVE vectors cannot be put in an array.
template <std::size_t... slab, class Visit>
HWY_INLINE void with_heads(const join::Stream::Run& run, int head_rows, const std::uint8_t* masks,
                           const Visit& visit) {
  const auto square = [&](int row, std::size_t table) HWY_ATTR {
    const ByteTag d;
    return hn::Load(d, masks + table * mask_table_bytes() + run.squares[row] * hn::Lanes(d));
  };
  const auto add_later_rows = [&](auto... heads) HWY_ATTR {
    for (int row = 1; row < head_rows; ++row) ((heads = hn::And(heads, square(row, slab))), ...);
    visit(heads...);
  };
  add_later_rows(square(0, slab)...);
}

// Takes the slabs a few at a time, in turns of nearly equal size.
template <class Slab, class Visit>
HWY_INLINE void in_turns(std::span<const Slab> slabs, const Visit& visit) {
  for (std::size_t turns = (slabs.size() + slabs_at_once - 1) / slabs_at_once; turns > 0; --turns) {
    const std::size_t now = turns == 1 ? slabs.size() : slabs.size() / turns;
    visit(slabs.first(now));
    slabs = slabs.subspan(now);
  }
}

// An index is larger than the caches, and its slabs are too short for the hardware to get ahead.
// Asking for the next ones all at once would stall, so each run asks for a few lines.
class Prefetcher {
 public:
  // Slabs that were made together nearly always lie together.
  Prefetcher(std::span<const join::Index::Slab> slabs, std::size_t bytes_each, std::size_t steps)
      : next_(slabs.empty() ? nullptr : slabs[0]),
        left_(std::min(slabs.size(), slabs_at_once) * bytes_each / line),
        lines_per_step_(static_cast<std::uint32_t>(left_) / static_cast<std::uint32_t>(steps) + 1) {
  }

  HWY_INLINE void step() {
    if (left_ == 0) return;
    const std::size_t lines = std::min(left_, lines_per_step_);
    left_ -= lines;
    for (std::size_t i = 0; i < lines; ++i, next_ += line) __builtin_prefetch(next_, 0, 2);
  }

 private:
  static constexpr std::size_t line = 64;

  const std::uint8_t* next_;
  std::size_t left_;
  std::size_t lines_per_step_;
};

}  // namespace nqueens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
