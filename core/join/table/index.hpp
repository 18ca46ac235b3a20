// The placements on a job's indexed rows, sorted by bucket for the tally. Neighbouring buckets form
// a *block*.
#pragma once

#include <vector>

#include "core/join/table/maker.hpp"

namespace nqueens::join {

class Index {
 public:
  using Source = PlacementMaker::Source;

  static constexpr std::size_t bytes_per_placement = 8;

  explicit Index(std::size_t block_width) : block_width_(block_width) {}

  // Only counts the placements, so that `load` needs no spare room and knows what will fit.
  // Buckets outside the strips are taken to be empty.
  void measure(const Source& source, const BucketList& buckets,
               std::span<const std::size_t> strips);

  // Lists those from `first` to before `last`.
  void load(const Source& source, const BucketList& buckets, std::size_t first, std::size_t last);

  [[nodiscard]] std::size_t size() const { return starts_.back(); }

  // The block that holds a placement, and where a block ends.
  [[nodiscard]] std::size_t block_of(std::size_t placement) const {
    return (std::ranges::upper_bound(starts_, placement) - starts_.begin() - 1) / block_width_;
  }
  [[nodiscard]] std::size_t end_of(std::size_t block) const {
    return starts_[std::min((block + 1) * block_width_, starts_.size() - 1)];
  }

  // These must be loaded, and all of one block.
  [[nodiscard]] Stacks stacks(std::size_t first, std::size_t last) const;

 private:
  std::size_t block_width_;
  std::vector<std::size_t> starts_;  // of each bucket in the whole list, and then its size
  Buffer<std::uint32_t> sums_, differences_;
  std::size_t skipped_ = 0;  // the placements before the first that is loaded
};

}  // namespace nqueens::join
