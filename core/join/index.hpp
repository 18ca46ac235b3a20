// The placements on a job's indexed rows, sorted by cell for the tally. Neighbouring cells form a
// *block*.
#pragma once

#include <vector>

#include "core/join/maker.hpp"

namespace nqueens::join {

class Index {
 public:
  using Source = PlacementMaker::Source;

  static constexpr std::size_t bytes_per_placement = 8;

  explicit Index(std::size_t block_cells) : block_cells_(block_cells) {}

  // Only counts the placements, so that `load` needs no spare room and knows what will fit.
  void measure(const Source& source, const CellList& cells);

  // Lists those from `first` to before `last`.
  void load(const Source& source, const CellList& cells, std::size_t first, std::size_t last);

  [[nodiscard]] std::size_t size() const { return starts_.back(); }

  // The block that holds a placement, and where a block ends.
  [[nodiscard]] std::size_t block_of(std::size_t placement) const {
    return (std::ranges::upper_bound(starts_, placement) - starts_.begin() - 1) / block_cells_;
  }
  [[nodiscard]] std::size_t end_of(std::size_t block) const {
    return starts_[std::min((block + 1) * block_cells_, starts_.size() - 1)];
  }

  // These must be loaded, and all of one block.
  [[nodiscard]] Stacks stacks(std::size_t first, std::size_t last) const;

 private:
  std::size_t block_cells_;
  std::vector<std::size_t> starts_;  // of each cell in the whole list, and then its size
  Buffer<std::uint32_t> sums_, differences_;
  std::size_t skipped_ = 0;  // the placements before the first that is loaded
};

}  // namespace nqueens::join
