#include "core/join/table/index.hpp"

#include <algorithm>
#include <numeric>

namespace nqueens::join {

void Index::measure(const Source& source, const BucketList& buckets,
                    std::span<const std::size_t> strips) {
  std::vector<std::uint32_t> by_columns(buckets.bucket_of.size());
  source([&](ListView batch) {
    for (std::size_t i = 0; i < batch.size; ++i) ++by_columns[batch.labels[i]];
  });
  starts_.assign(buckets.sets.size() + 1, 0);
  for (const std::size_t strip : strips) {
    const std::size_t end = std::min((strip + 1) * strip_width, buckets.sets.size());
    for (std::size_t bucket = strip * strip_width; bucket < end; ++bucket) {
      starts_[bucket + 1] = by_columns[buckets.sets[bucket]];
    }
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

void Index::load(const Source& source, const BucketList& buckets, std::size_t first,
                 std::size_t last) {
  skipped_ = first;
  sums_.reserve(last - first);
  differences_.reserve(last - first);
  const ListView to{sums_.data(), differences_.data(), nullptr, last - first};

  // Where each bucket's next placement goes. Those of empty and unlisted buckets go past the end.
  // All that falls outside overwrites one spare place, which is quicker than a branch.
  const std::size_t unwanted = starts_.size() - 1;
  std::vector<std::size_t> next(starts_.size(), to.size);
  for (std::size_t bucket = 0; bucket < unwanted; ++bucket) {
    if (starts_[bucket] < starts_[bucket + 1]) next[bucket] = starts_[bucket] - first;
  }
  source([=, places = next.data(), bucket_of = buckets.bucket_of.data()](ListView batch) {
    for (std::size_t i = 0; i < batch.size; ++i) {
      const std::size_t bucket = std::min<std::size_t>(bucket_of[batch.labels[i]], unwanted);
      const std::size_t place = std::min(places[bucket]++, to.size);
      to.sums[place] = batch.sums[i];
      to.differences[place] = batch.differences[i];
    }
  });
}

Stacks Index::stacks(std::size_t first, std::size_t last) const {
  const std::size_t first_bucket = block_of(first) * block_width_;
  Stacks stacks{&sums_[first - skipped_], &differences_[first - skipped_], {}, 0};
  for (std::size_t bucket = 1; bucket <= strip_width; ++bucket) {
    const std::size_t start = starts_[std::min(first_bucket + bucket, starts_.size() - 1)];
    stacks.bounds[bucket] = static_cast<std::uint32_t>(std::clamp(start, first, last) - first);
    stacks.height =
        std::max<std::size_t>(stacks.height, stacks.bounds[bucket] - stacks.bounds[bucket - 1]);
  }
  return stacks;
}

}  // namespace nqueens::join
