#include "core/join/table/maker.hpp"

#include <algorithm>
#include <utility>

#include "core/stop.hpp"

namespace nqueens::join {
namespace {

// Each placement of a batch has at most one child, so fewer than two batches ever wait at a row.
constexpr std::size_t batch = 256;

}  // namespace

// Vectors stay full, since a row gets a short batch only when the rows before it have run out.
void PlacementMaker::make(QuarterRows rows, const std::stop_token& stop, const Consumer& consume) {
  for (std::size_t lacking = 0; lacking <= rows.size(); ++lacking) {
    waiting_[lacking] = room_[lacking].room_for(2 * batch).range(0, 0);
  }
  ListView& root = waiting_[rows.size()];
  root.sums[0] = root.differences[0] = 0;
  root.labels[0] = rows.empty() ? 0 : rows.front().allowed;
  root.size = rows.empty() || rows.front().allowed != 0 ? 1 : 0;
  for (std::size_t row = 0; row <= rows.size(); ++row) drain(rows.subspan(row), 1, stop, consume);
}

// Works until fewer than `least` placements wait for the first of the rows.
void PlacementMaker::drain(QuarterRows rows, std::size_t least, const std::stop_token& stop,
                           const Consumer& consume) {
  ListView& parents = waiting_[rows.size()];
  if (rows.empty()) {
    if (parents.size >= least) consume(parents), parents.size = 0;
    return;
  }
  ListView& children = waiting_[rows.size() - 1];
  while (parents.size >= least) {
    throw_if_stopped(stop);
    const std::size_t first = parents.size - std::min(parents.size, batch);
    const Extended done = kernels_.extend(parents.range(first, parents.size), rows,
                                          children.range(children.size, 2 * batch));
    parents.size = first + done.parents_left;
    children.size += done.children;
    drain(rows.subspan(1), batch, stop, consume);
  }
}

PlacementMaker::Source PlacementMaker::source(std::vector<QuarterRow> rows, std::stop_token stop) {
  return [this, rows = std::move(rows), stop = std::move(stop)](const Consumer& consume) {
    make(rows, stop, consume);
  };
}

}  // namespace nqueens::join
