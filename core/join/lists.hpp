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
  Buffer<std::uint32_t> sums, differences, columns;
  Buffer<std::uint32_t> labels;  // whatever the list's owner wants carried along
  std::size_t size = 0;

  void reserve(std::size_t total) {
    for (auto* field : {&sums, &differences, &columns, &labels}) field->reserve(total, size);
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
        flip_(colour == white ? 0 : low_bits(line_count(layer.problem().n, column_parity))),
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
  static constexpr int label_bits_per_row = 4;
  using Consumer = std::function<void(const PlacementList&)>;

  explicit PlacementMaker(const Kernels& kernels) : kernels_(kernels) {}

  // Gives every way to add a queen in each of the rows. A label holds the columns of the last
  // eight of them, the last row's lowest.
  void make(QuarterRows rows, Placement start, const std::stop_token& stop,
            const Consumer& consume);

 private:
  void descend(QuarterRows rows, const std::stop_token& stop, const Consumer& consume);

  const Kernels& kernels_;
  std::array<PlacementList, max_lines + 1> by_rows_left_;
};

}  // namespace nqueens::join
