// The placements on a job's indexed rows, sorted by cell. Neighbouring cells form a *block*.
#pragma once

#include <array>
#include <functional>
#include <stop_token>
#include <vector>

#include "core/join/job.hpp"
#include "core/join/kernels/kernels.hpp"

namespace nqueens::join {

// Makes placements a row at a time with vectors, in batches small enough to stay in cache.
class PlacementMaker {
 public:
  using Consumer = std::function<void(ListView)>;
  using Source = std::function<void(const Consumer&)>;  // gives the same placements at each call

  explicit PlacementMaker(const Kernels& kernels) : kernels_(kernels) {}

  // Every way to place a queen in each of the rows.
  Source source(std::vector<QuarterRow> rows, std::stop_token stop);

 private:
  void descend(QuarterRows rows, ListView parents, const std::stop_token& stop,
               const Consumer& consume);

  const Kernels& kernels_;
  std::array<PlacementList, max_lines + 1> by_rows_left_;
};

class Index {
 public:
  using Source = PlacementMaker::Source;

  explicit Index(std::size_t block_cells) : block_cells_(block_cells) {}

  // Only counts the placements, so that `load` needs no spare room and knows what will fit.
  void measure(const Source& source, const CellList& cells);

  // Lists those from `first` to before `last`, each labelled with its cell's place in the tables.
  void load(const Source& source, const CellList& cells, Tables tables, std::size_t first,
            std::size_t last);

  [[nodiscard]] std::size_t size() const { return starts_.back(); }

  // The block that holds a placement, and where a block ends.
  [[nodiscard]] std::size_t block_of(std::size_t placement) const {
    return (std::ranges::upper_bound(starts_, placement) - starts_.begin() - 1) / block_cells_;
  }
  [[nodiscard]] std::size_t end_of(std::size_t block) const {
    return starts_[std::min((block + 1) * block_cells_, starts_.size() - 1)];
  }

  // These must be loaded.
  [[nodiscard]] ListView view(std::size_t first, std::size_t last) const {
    return loaded_.part(first - skipped_, last - skipped_);
  }

  // The same, if they are all of one block.
  [[nodiscard]] Stacks stacks(std::size_t first, std::size_t last) const;

 private:
  std::size_t block_cells_;
  std::vector<std::size_t> starts_;  // of each cell in the whole list, and then its size
  PlacementList list_;
  ListView loaded_{};
  std::size_t skipped_ = 0;  // the placements before the first that is loaded
};

}  // namespace nqueens::join
