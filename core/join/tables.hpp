// One colour's tables, one under another. Each has a row for every streamed cell and a column for
// every indexed cell. They are stored in *strips* of 64 columns, so that the work on one block of
// the index stays within one stretch of memory:
//
//     strip 0: | row 0, cells 0-63 | row 1, cells 0-63 | ... |    strip 1: | row 0, cells 64-127 |
//     ...
#pragma once

#include <cstddef>
#include <cstdint>

namespace nqueens::join {

// A table is padded to whole strips and whole tiles, so that kernels meet no ragged edge. The
// padding has no weight in a product, so an unfolded table need not keep it zero.
inline constexpr std::size_t strip_cells = 64;
inline constexpr std::size_t tile_rows = 16;

// Entries stop here and never wrap. One that has got here must be counted again some other way.
inline constexpr std::uint16_t saturated = 0xFFFF;

constexpr std::size_t divide_up(std::size_t size, std::size_t step) {
  return (size + step - 1) / step;
}

constexpr std::size_t round_up(std::size_t size, std::size_t step) {
  return divide_up(size, step) * step;
}

struct Tables {
  std::uint16_t* entries;
  std::size_t rows;

  [[nodiscard]] static constexpr std::size_t size(std::size_t rows, std::size_t cells) {
    return rows * round_up(cells, strip_cells);
  }

  // Where a cell's entry is in row 0.
  [[nodiscard]] std::size_t offset_of(std::size_t cell) const {
    return cell / strip_cells * rows * strip_cells + cell % strip_cells;
  }

  [[nodiscard]] std::uint16_t* at(std::size_t row, std::size_t cell) const {
    return entries + offset_of(cell) + row * strip_cells;
  }

  [[nodiscard]] Tables from_row(std::size_t row) const { return {at(row, 0), rows}; }
};

}  // namespace nqueens::join
