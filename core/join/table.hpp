// The matches of one colour: how many pairs of placements share no diagonal, for each pair of
// cells.
#pragma once

#include <cstdint>
#include <vector>

#include "core/join/buffer.hpp"

namespace nqueens::join {

// A row for each cell of the stream and a column for each cell of the index.
struct Table {
  // Entries stop here and never wrap. One that has got here must be counted again some other way.
  static constexpr std::uint16_t saturated = 0xFFFF;

  // The extra row of zeros stands for the cells that the stream lacks.
  void resize(std::size_t rows, std::size_t columns) {
    width = columns;
    entries.reserve((rows + 1) * width);
    std::fill_n(row(rows), width, 0);
  }

  [[nodiscard]] std::uint16_t* row(std::size_t number) const { return &entries[number * width]; }

  Buffer<std::uint16_t> entries;
  std::size_t width = 0;
};

// One colour's columns, which are rows in the other colour's table. The value of a pair (a, b) is
// the sum over i of one side and j of the other of
//     one.rows_opposite[i][j] × other.rows_opposite[j][i] × min(one.weights[i], other.weights[j]).
struct DotSide {
  static constexpr std::size_t tile = 8;  // the length of both vectors is a multiple of this

  std::vector<const std::uint16_t*> rows_opposite;
  std::vector<std::uint16_t> weights;
};

// What the tally and the probe keep between calls.
struct JoinScratch {
  Buffer<std::uint8_t> masks;
  Buffer<std::uint8_t> byte_counts;
  std::vector<std::size_t> flush_intervals;          // for each block, as last found to be safe
  Buffer<std::uint32_t> words, tags, places, slots;  // the probe's hits
};

}  // namespace nqueens::join
