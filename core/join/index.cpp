#include "core/join/index.hpp"

#include <algorithm>
#include <numeric>

namespace nqueens::join {

void Index::measure(const Source& source, const CellList& cells) {
  std::vector<std::uint32_t> by_columns(cells.cell_of.size());
  source([&](ListView batch) {
    for (std::size_t i = 0; i < batch.size; ++i) ++by_columns[batch.labels[i]];
  });
  starts_.assign(1, 0);
  for (const LineSet columns : cells.sets) starts_.push_back(by_columns[columns]);
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

void Index::load(const Source& source, const CellList& cells, std::size_t first, std::size_t last) {
  skipped_ = first;
  sums_.reserve(last - first);
  differences_.reserve(last - first);
  const ListView to{sums_.data(), differences_.data(), nullptr, last - first};

  // Where each cell's next placement goes; unwanted cells make one more, past the end. All that
  // falls outside overwrites one spare place, which is quicker than a branch.
  std::vector<std::size_t> next = starts_;
  for (std::size_t& place : next) place -= first;
  const std::size_t unwanted = next.size() - 1;
  source([=, places = next.data(), cell_of = cells.cell_of.data()](ListView batch) {
    for (std::size_t i = 0; i < batch.size; ++i) {
      const std::size_t cell = std::min<std::size_t>(cell_of[batch.labels[i]], unwanted);
      const std::size_t place = std::min(places[cell]++, to.size);
      to.sums[place] = batch.sums[i];
      to.differences[place] = batch.differences[i];
    }
  });
}

Stacks Index::stacks(std::size_t first, std::size_t last) const {
  const std::size_t first_cell = block_of(first) * block_cells_;
  Stacks stacks{&sums_[first - skipped_], &differences_[first - skipped_], {}, 0};
  for (std::size_t cell = 1; cell <= strip_cells; ++cell) {
    const std::size_t start = starts_[std::min(first_cell + cell, starts_.size() - 1)];
    stacks.bounds[cell] = static_cast<std::uint32_t>(std::clamp(start, first, last) - first);
    stacks.height =
        std::max<std::size_t>(stacks.height, stacks.bounds[cell] - stacks.bounds[cell - 1]);
  }
  return stacks;
}

}  // namespace nqueens::join
