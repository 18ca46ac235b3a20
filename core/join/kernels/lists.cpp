// Growing and filtering lists of placements.
#include "core/join/kernels/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/join/kernels/lists.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/simd/words-inl.hpp"

#if NQUEENS_HAS_VECTORS
HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using namespace nqueens::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

// The bits that each lane's placement shares with the queen's diagonals.
HWY_INLINE Words clashes(Words sums, Words differences, Placement queen) {
  const WordTag d;
  return hn::OrAnd(hn::And(sums, hn::Set(d, queen.sums)), differences,
                   hn::Set(d, queen.differences));
}

// Plain pointers: a vector store may alias anything, so fields would be loaded again after each.
struct Fields {
  explicit Fields(const PlacementList& list)
      : sums(list.sums.data()), differences(list.differences.data()), labels(list.labels.data()) {}

  std::uint32_t *sums, *differences, *labels;
};

void extend_list(const PlacementList& parents, std::size_t first, std::size_t last,
                 const QuarterRow& row, PlacementList& children) {
  const WordTag d;
  const Fields from(parents);
  const Fields to(children);
  std::size_t size = 0;
  for (const int column : bits_of(row.allowed)) {
    const Placement queen = row.queen(column);
    for (std::size_t at = first; at < last; at += hn::Lanes(d)) {
      const Words sums = hn::LoadU(d, from.sums + at);
      const Words differences = hn::LoadU(d, from.differences + at);
      const Words columns = hn::LoadU(d, from.labels + at);
      const Words shared =
          hn::OrAnd(clashes(sums, differences, queen), columns, hn::Set(d, queen.columns));
      const WordMask keep = hn::And(is_zero(shared), first_lanes(last - at));
      store_packed(hn::Or(sums, hn::Set(d, queen.sums)), keep, to.sums + size);
      store_packed(hn::Or(differences, hn::Set(d, queen.differences)), keep, to.differences + size);
      store_packed(hn::Or(columns, hn::Set(d, queen.columns)), keep, to.labels + size);
      size += hn::CountTrue(d, keep);
    }
  }
  children.size = size;
}

void filter_list(const PlacementList& placements, Placement queen, PlacementList& kept) {
  const WordTag d;
  const Fields from(placements);
  const Fields to(kept);
  const std::size_t last = placements.size;
  std::size_t size = 0;
  for (std::size_t at = 0; at < last; at += hn::Lanes(d)) {
    const Words sums = hn::LoadU(d, from.sums + at);
    const Words differences = hn::LoadU(d, from.differences + at);
    WordMask keep = is_zero(clashes(sums, differences, queen));
    if (last - at < hn::Lanes(d)) keep = hn::And(keep, hn::FirstN(d, last - at));
    store_packed(sums, keep, to.sums + size);
    store_packed(differences, keep, to.differences + size);
    store_packed(hn::LoadU(d, from.labels + at), keep, to.labels + size);
    size += hn::CountTrue(d, keep);
  }
  kept.size = size;
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
void nqueens::join::Kernels::add_list_kernels(Simd simd) {
  extend = NQUEENS_DISPATCH(Extend, extend_list, simd);
  filter = NQUEENS_DISPATCH(Filter, filter_list, simd);
}
#endif
