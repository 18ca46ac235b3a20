#include "core/join/lists.hpp"

#include "core/join/kernels/kernels.hpp"
#include "core/plan.hpp"

namespace nqueens::join {

void PlacementMaker::make(QuarterRows rows, const std::stop_token& stop, const Consumer& consume) {
  PlacementList& root = by_rows_left_[rows.size()];
  root.clear_and_reserve(1);
  root.sums[0] = root.differences[0] = root.labels[0] = 0;
  root.size = 1;
  descend(rows, stop, consume);
}

void PlacementMaker::descend(QuarterRows rows, const std::stop_token& stop,
                             const Consumer& consume) {
  constexpr std::size_t parents_at_once = 256;
  const PlacementList& parents = by_rows_left_[rows.size()];
  if (rows.empty()) return consume(parents);
  PlacementList& children = by_rows_left_[rows.size() - 1];
  for (std::size_t first = 0; first < parents.size; first += parents_at_once) {
    throw_if_stopped(stop);
    children.clear_and_reserve(parents_at_once * max_lines);
    kernels_.extend(parents, first, std::min(parents.size, first + parents_at_once), rows.front(),
                    children);
    descend(rows.subspan(1), stop, consume);
  }
}

}  // namespace nqueens::join
