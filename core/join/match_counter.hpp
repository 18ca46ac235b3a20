// Adds the probe's matches to the tables, one for each place that it is given.
//
// In large tables nearly every match would fetch a cache line of its own. So their places first
// collect in a *bin* for each half million entries, and a full bin is counted all at once.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/join/buffer.hpp"
#include "core/join/tables.hpp"

namespace nqueens::join {

class MatchCounter {
 public:
  static constexpr std::size_t entries_per_bin = std::size_t{1} << 19;
  static constexpr std::uint32_t full_bin = 65536;  // places
  static constexpr std::size_t fewest_bins = 6;

  // The tables have so many entries. Places that were never counted are forgotten.
  void start(Tables tables, std::size_t entries);

  void add(std::span<const std::uint32_t> places);

  // Only after this do the tables hold every match.
  void finish() { count_bins(1); }

 private:
  // Bins are checked after each batch of places. The extra 16 spread their ends over the cache.
  static constexpr std::size_t batch = 512;
  static constexpr std::size_t bin_room = full_bin + batch + 16;

  void count(std::span<const std::uint32_t> places) const;
  bool put_in_bins(std::span<const std::uint32_t> places);  // whether one is now over full
  void count_bins(std::size_t least_size);

  Tables tables_{};
  Buffer<std::uint32_t> bins_;
  std::vector<std::uint32_t> sizes_;  // of the bins; none for small tables
};

}  // namespace nqueens::join
