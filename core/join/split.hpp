// Fitting a tile into a worker's memory.
#pragma once

#include <cstdint>

#include "core/join/model.hpp"

namespace nqueens::join {

// How a worker's memory is divided.
struct Budget {
  explicit Budget(std::uint64_t total)
      : streams(total / 100 * 38),
        slabs(total / 100 * 39),
        each_list(total / 100 * 9),
        tables(total / 100 * 5) {}

  // What the model may plan for an index, leaving room for the other and for its own error.
  [[nodiscard]] double one_index() const { return 0.8 * static_cast<double>(slabs); }

  std::size_t streams, slabs, each_list, tables;
};

// A tile that is too large is joined a part at a time. Streams are then made again for each task.
struct Split {
  // How many row sets a have their streams in memory together.
  std::size_t width;

  // The cells of each parity are cut into this many windows, and each pair of windows is joined by
  // itself. That shrinks the lists, slabs and tables too.
  int windows;

  // Expected nanoseconds, for all the parts together.
  double time_to_make_streams = 0;
  double time_to_list = 0;  // for each b
  double time_to_join = 0;  // for each b that counts with every a

  [[nodiscard]] bool is_whole(const Tile& tile) const {
    return width >= tile.a.size() && windows == 1;
  }
};

// The number of cells of the parity that has more.
std::size_t most_cells(const Tile& tile);

// The quickest split that is expected to fit. The lists may still turn out larger than expected.
Split choose_split(const Tile& tile, VectorUnit unit, const Budget& budget, int least_windows);

}  // namespace nqueens::join
