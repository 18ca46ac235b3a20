// What joining one colour costs, estimated from the sizes alone. It chooses how deep to filter and
// when to tally, and gives the tasks' costs. No count depends on it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/join/layer.hpp"

namespace nqueens::join {

// About how many ways there are to place a queen in each of `rows` rows of a plain quarter.
// Integer arithmetic, because the plan's layout depends on it.
std::uint64_t typical_placements(int rows, int columns);

class ColourModel {
 public:
  // For the row sets up to `a`, with the cells of each parity cut into `windows` pieces.
  ColourModel(const Layer& layer, int colour, Rank a, std::size_t lanes, int windows = 1);

  // The lanes that a tally slab must fill to beat probing them.
  [[nodiscard]] std::size_t least_fill(int depth) const;

  // Nanoseconds.
  [[nodiscard]] double time_to_list() const;
  [[nodiscard]] double time_to_make_stream() const;
  [[nodiscard]] double time_to_filter(int depth) const;
  [[nodiscard]] double time_to_match(int depth) const;

  [[nodiscard]] double stream_bytes() const;
  [[nodiscard]] double index_bytes(int depth) const;

  // A deeper prefix matches faster, but fewer row sets share its index. This gives each of the row
  // sets a its best depth, and returns the time to filter and match them all against one b.
  double choose_depths(std::span<const Rank> row_sets, double index_byte_limit,
                       std::span<int> depths) const;

  [[nodiscard]] int least_depth() const;
  [[nodiscard]] int greatest_depth() const { return std::max(rows_ - 1, 0); }

 private:
  // What one group's survivors become.
  struct Slabs {
    double tally = 0, tally_blocks = 0, probe = 0, probed_lanes = 0;
  };

  [[nodiscard]] double groups(int depth) const;
  [[nodiscard]] double survivors(int depth) const;
  [[nodiscard]] double match_rate(int depth) const;
  [[nodiscard]] double time_to_tally_vector() const;
  [[nodiscard]] Slabs slabs(int depth) const;
  double choose_from(int depth, std::span<const Rank> row_sets, double index_byte_limit,
                     std::span<int> depths) const;

  const Layer& layer_;
  int colour_;
  int rows_;     // of the stream
  int columns_;  // of the stream's quarter
  double lanes_;
  double all_streamed_, streamed_, streamed_cells_;
  double all_indexed_, indexed_, indexed_cells_;
  double survival_;  // the chance that a square is safe from an indexed placement
};

}  // namespace nqueens::join
