// Makes a quarter's placements with vectors, in batches small enough to stay in the L1 cache.
#pragma once

#include <array>
#include <functional>
#include <stop_token>
#include <vector>

#include "core/join/kernels/kernels.hpp"

namespace nqueens::join {

class PlacementMaker {
 public:
  using Consumer = std::function<void(ListView)>;
  using Source = std::function<void(const Consumer&)>;  // gives the same placements at each call

  explicit PlacementMaker(const Kernels& kernels) : kernels_(kernels) {}

  // Every way to place a queen in each of the rows, labelled with its columns.
  void make(QuarterRows rows, const std::stop_token& stop, const Consumer& consume);
  Source source(std::vector<QuarterRow> rows, std::stop_token stop);

 private:
  void drain(QuarterRows rows, std::size_t least, const std::stop_token& stop,
             const Consumer& consume);

  const Kernels& kernels_;
  std::array<PlacementList, max_lines + 1> room_;
  std::array<ListView, max_lines + 1> waiting_{};  // by the number of rows that they lack
};

}  // namespace nqueens::join
