// Lists of a quarter's placements.
#pragma once

#include <functional>
#include <stop_token>

#include "core/join/buffer.hpp"
#include "core/join/layer.hpp"

namespace nqueens::join {

struct Kernels;

// One array for each field, so that vectors can test many placements at once.
struct PlacementList {
  Buffer<std::uint32_t> sums, differences;
  Buffer<std::uint32_t> labels;  // the columns while a list is made; in an index, its slot
  std::size_t size = 0;

  void reserve(std::size_t total) {
    // A slab's worth to spare lets kernels read whole drafts from the end of a list.
    for (auto* field : {&sums, &differences, &labels})
      field->reserve(total + 8 * max_vector_bytes, size);
  }

  void clear_and_reserve(std::size_t total) {
    size = 0;
    reserve(total);
  }
};

// The cells from `first` to before `last` that a join is working on, numbered from 0.
class CellWindow {
 public:
  CellWindow(const Layer& layer, int colour, int column_parity, std::size_t first, std::size_t last)
      : cell_of_(layer.cell_of(column_parity).data()),
        flip_(colour == white ? 0 : low_bits(layer.lines(column_parity))),
        first_(first),
        size_(std::max(first, last) - first) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  // At least size() if the column set is outside the window.
  [[nodiscard]] std::size_t find(LineSet columns) const {
    return cell_of_[columns ^ flip_] - first_;
  }

 private:
  const Cell* cell_of_;
  LineSet flip_;
  std::size_t first_, size_;
};

// Makes placements a row at a time with vectors, in batches small enough to stay in cache.
class PlacementMaker {
 public:
  using Consumer = std::function<void(const PlacementList&)>;

  explicit PlacementMaker(const Kernels& kernels) : kernels_(kernels) {}

  // Gives every way to place a queen in each of the rows.
  void make(QuarterRows rows, const std::stop_token& stop, const Consumer& consume);

 private:
  void descend(QuarterRows rows, const std::stop_token& stop, const Consumer& consume);

  const Kernels& kernels_;
  std::array<PlacementList, max_lines + 1> by_rows_left_;
};

}  // namespace nqueens::join
