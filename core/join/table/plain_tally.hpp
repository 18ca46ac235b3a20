// The tally in scalar code. Read it before the fast one in tallier.hpp, which is tested against it.
//
// It has the one idea that matters: turn the indexed placements on their side, so that a few ORs
// test a streamed placement against many of them at once. The fast tally adds three more:
//
//   - A slab is a whole vector, with a byte for each of 64 buckets, so one popcount counts for all.
//   - The ORs for one or two squares are done once, as *masks*, and a placement takes a single AND.
//   - The queens of a prefix sieve the index first, so that few lanes are left to test.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "core/join/job.hpp"

namespace nqueens::join {

// Up to 64 placements of one bucket. Bit i of a word says that placement i takes that diagonal.
struct PlainSlab {
  std::array<std::uint64_t, max_count_size> sums{}, differences{};
  int lanes = 0;

  void add(Placement placement) {
    const std::uint64_t lane = std::uint64_t{1} << lanes++;
    for (const int diagonal : bits_of(placement.sums)) sums[diagonal] |= lane;
    for (const int diagonal : bits_of(placement.differences)) differences[diagonal] |= lane;
  }

  [[nodiscard]] int matches(Placement other) const {
    std::uint64_t attacked = 0;
    for (const int diagonal : bits_of(other.sums)) attacked |= sums[diagonal];
    for (const int diagonal : bits_of(other.differences)) attacked |= differences[diagonal];
    return lanes - std::popcount(attacked);
  }
};

// Adds a job's matches to wide tables. It does not stop at their limit.
inline void plain_tally(const Job& job, Tables tables) {
  std::vector<std::vector<PlainSlab>> index(job.indexed.buckets->sets.size());
  for_each_placement(job.indexed.quarter.rows(job.indexed_rows), {}, [&](Placement placement) {
    const Bucket bucket = job.indexed.buckets->bucket_of[placement.columns];
    if (bucket == no_bucket) return;
    if (index[bucket].empty() || index[bucket].back().lanes == 64) index[bucket].emplace_back();
    index[bucket].back().add(placement);
  });
  for (const Stream& stream : job.streams) {
    for_each_placement(job.streamed.quarter.rows(stream.rows), {}, [&](Placement placement) {
      const Bucket row = job.streamed.buckets->bucket_of[placement.columns];
      if (row >= stream.buckets) return;
      for (std::size_t bucket = 0; bucket < index.size(); ++bucket) {
        Wide& entry = *tables.at<Wide>(stream.first_row + row, bucket);
        for (const PlainSlab& slab : index[bucket]) {
          entry = static_cast<Wide>(entry + slab.matches(placement));
        }
      }
    });
  }
}

}  // namespace nqueens::join
