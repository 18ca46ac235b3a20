// One colour's tables, one under another. Each has a row for every streamed bucket and a column for
// every indexed bucket. They are stored in *strips* of 64 columns, so that the work on one block of
// the index stays within one stretch of memory:
//
//     strip 0:   | row 0, buckets 0-63   | row 1, buckets 0-63   | ...
//     strip 1:   | row 0, buckets 64-127 | row 1, buckets 64-127 | ...
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

namespace nqueens::join {

// A table is padded to whole strips and whole tiles, so that kernels meet no ragged edge. The
// padding has no weight in a product, so Fold::unfold need not keep it zero.
inline constexpr std::size_t strip_width = 64;
inline constexpr std::size_t tile_rows = 16;

// The two sizes of an entry. A small board spends much of its time moving tables through the
// caches, and its counts hardly ever outgrow a byte.
using Narrow = std::uint8_t;
using Wide = std::uint16_t;
inline constexpr int largest_n_for_narrow_tables = 23;

// Entries stop here and never wrap. One that has got here must be counted again some other way.
template <class Number>
inline constexpr Number saturated = std::numeric_limits<Number>::max();

constexpr std::size_t divide_up(std::size_t size, std::size_t step) {
  return (size + step - 1) / step;
}

constexpr std::size_t round_up(std::size_t size, std::size_t step) {
  return divide_up(size, step) * step;
}

struct Tables {
  void* entries;
  std::size_t rows;
  bool is_narrow = false;

  // In entries.
  [[nodiscard]] static constexpr std::size_t size(std::size_t rows, std::size_t buckets) {
    return rows * round_up(buckets, strip_width);
  }

  [[nodiscard]] std::size_t entry_bytes() const {
    return is_narrow ? sizeof(Narrow) : sizeof(Wide);
  }

  // Where a bucket's entry is in row 0.
  [[nodiscard]] std::size_t offset_of(std::size_t bucket) const {
    return bucket / strip_width * rows * strip_width + bucket % strip_width;
  }

  template <class Number>
  [[nodiscard]] Number* at(std::size_t row, std::size_t bucket) const {
    return static_cast<Number*>(entries) + offset_of(bucket) + row * strip_width;
  }

  [[nodiscard]] void* address(std::size_t row, std::size_t bucket) const {
    return is_narrow ? static_cast<void*>(at<Narrow>(row, bucket)) : at<Wide>(row, bucket);
  }

  [[nodiscard]] Wide value(std::size_t row, std::size_t bucket) const {
    return is_narrow ? *at<Narrow>(row, bucket) : *at<Wide>(row, bucket);
  }

  [[nodiscard]] Wide limit() const { return is_narrow ? saturated<Narrow> : saturated<Wide>; }

  [[nodiscard]] Tables from_row(std::size_t row) const {
    return {address(row, 0), rows, is_narrow};
  }
};

}  // namespace nqueens::join
