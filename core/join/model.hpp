// What joining one colour costs, estimated from the sizes alone. It chooses how deep to filter and
// when to tally, and gives the tasks' costs. No count depends on it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/join/layer.hpp"

namespace nqueens::join {

// About how many ways there are to place a queen in each of `rows` rows of a plain quarter.
// Integer arithmetic, because the plan's layout depends on it.
std::uint64_t typical_placements(int rows, int columns);

// What the model knows of a vector target.
struct VectorUnit {
  std::size_t lanes = 512;
  bool has_byte_popcount = true;

  friend auto operator<=>(const VectorUnit&, const VectorUnit&) = default;
};

class ColourModel {
 public:
  // For a band of row sets a, with the cells of each parity cut into `windows` pieces.
  ColourModel(const Layer& layer, int colour, std::span<const Rank> band, VectorUnit unit,
              int windows = 1);

  // The lanes that a tally slab must fill to beat probing them.
  [[nodiscard]] std::size_t least_fill(int depth) const { return methods_[depth].least_fill; }

  // Nanoseconds.
  [[nodiscard]] double time_to_list() const;
  [[nodiscard]] double time_to_make_stream() const;

  [[nodiscard]] double stream_bytes() const;
  [[nodiscard]] double list_bytes() const;

  // A deeper prefix matches faster, but fewer row sets share its index. This gives each of the row
  // sets a its best depth, and returns the time to filter and match them all against one b.
  double choose_depths(std::span<const Rank> row_sets, double index_byte_limit,
                       std::span<int> depths) const;

  [[nodiscard]] int least_depth() const;
  [[nodiscard]] int greatest_depth() const { return std::max(rows_ - 2, 0); }

 private:
  // One way to index at one depth.
  struct Method {
    std::size_t least_fill = 1;
    double time_to_filter = 0, time_to_match = 0, bytes = 0;
  };

  // Where to stop tallying a block whose cells' lengths are normally distributed: at the row that
  // `fill` of them reach. That row, and a cell's mean length beyond it, are in standard deviations.
  struct Cut {
    double fill, above_mean, left_over;
  };
  static constexpr std::array<Cut, 5> cuts{{{0, 2.2, 0},
                                            {0.0625, 1.53, 0.027},
                                            {0.125, 1.15, 0.062},
                                            {0.25, 0.67, 0.149},
                                            {0.5, 0, 0.399}}};

  [[nodiscard]] double survival(int first_row, int last_row) const;
  [[nodiscard]] Method method(int depth, std::optional<Cut> cut) const;  // no cut: all is probed
  double choose_from(int depth, std::span<const Rank> row_sets, double index_byte_limit,
                     std::span<int> depths) const;

  const Layer& layer_;
  int colour_;
  Quarter typical_;  // the stream's, in the middle of the band
  int rows_;
  int columns_;  // of the stream's quarter
  VectorUnit unit_;
  double all_streamed_, streamed_, streamed_cells_;
  double all_indexed_, indexed_, indexed_cells_;
  std::array<Method, max_lines> methods_;  // the best for each depth
};

}  // namespace nqueens::join
