#include "core/join/index.hpp"

#include <algorithm>
#include <numeric>

#include "core/stop.hpp"

namespace nqueens::join {

PlacementMaker::Source PlacementMaker::source(std::vector<QuarterRow> rows, std::stop_token stop) {
  return [this, rows = std::move(rows), stop = std::move(stop)](const Consumer& consume) {
    const ListView root = by_rows_left_[rows.size()].room_for(1);
    root.sums[0] = root.differences[0] = root.labels[0] = 0;
    descend(rows, root, stop, consume);
  };
}

void PlacementMaker::descend(QuarterRows rows, ListView parents, const std::stop_token& stop,
                             const Consumer& consume) {
  constexpr std::size_t parents_at_once = 256;
  if (rows.empty()) return consume(parents);
  ListView children = by_rows_left_[rows.size() - 1].room_for(parents_at_once * max_lines);
  for (std::size_t first = 0; first < parents.size; first += parents_at_once) {
    throw_if_stopped(stop);
    const std::size_t last = std::min(parents.size, first + parents_at_once);
    children.size = kernels_.extend(parents.part(first, last), rows.front(), children);
    descend(rows.subspan(1), children, stop, consume);
  }
}

void Index::measure(const Source& source, const CellList& cells) {
  std::vector<std::uint32_t> by_columns(cells.cell_of.size());
  source([&](ListView batch) {
    for (std::size_t i = 0; i < batch.size; ++i) ++by_columns[batch.labels[i]];
  });
  starts_.assign(1, 0);
  for (const LineSet columns : cells.sets) starts_.push_back(by_columns[columns]);
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

void Index::load(const Source& source, const CellList& cells, Tables tables, std::size_t first,
                 std::size_t last) {
  skipped_ = first;
  loaded_ = list_.room_for(last - first);

  // Where each cell's next placement goes; unwanted cells make one more, past the end. All that
  // falls outside overwrites one spare place, which is quicker than a branch.
  std::vector<std::size_t> next = starts_;
  for (std::size_t& place : next) place -= first;
  const std::size_t unwanted = next.size() - 1;
  source([=, to = loaded_, places = next.data(), cell_of = cells.cell_of.data()](ListView batch) {
    for (std::size_t i = 0; i < batch.size; ++i) {
      const std::size_t cell = std::min<std::size_t>(cell_of[batch.labels[i]], unwanted);
      const std::size_t place = std::min(places[cell]++, to.size);
      to.sums[place] = batch.sums[i];
      to.differences[place] = batch.differences[i];
    }
  });
  for (std::size_t cell = 0; cell < unwanted; ++cell) {
    const auto within = [&](std::size_t place) { return std::clamp(place, first, last) - first; };
    std::fill(loaded_.labels + within(starts_[cell]), loaded_.labels + within(starts_[cell + 1]),
              static_cast<std::uint32_t>(tables.offset_of(cell)));
  }
}

Stacks Index::stacks(std::size_t first, std::size_t last) const {
  const ListView list = view(first, last);
  const std::size_t first_cell = block_of(first) * block_cells_;
  const auto start_of = [&](std::size_t cell) {
    const std::size_t start = starts_[std::min(first_cell + cell, starts_.size() - 1)];
    return static_cast<std::uint32_t>(std::clamp(start, first, last) - first);
  };
  Stacks stacks{list.sums, list.differences, {}, {}, 0};
  for (std::size_t cell = 0; cell < strip_cells; ++cell) {
    stacks.starts[cell] = start_of(cell);
    stacks.ends[cell] = start_of(cell + 1);
  }
  stacks.height = std::ranges::max(stacks.sizes());
  return stacks;
}

}  // namespace nqueens::join
