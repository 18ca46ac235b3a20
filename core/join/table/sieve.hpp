// Dropping the indexed placements that a leaf's queens attack.
#pragma once

#include <array>
#include <optional>

#include "core/join/kernels/kernels.hpp"

namespace nqueens::join {

// Neighbouring leaves differ only in their last queens, so the sieve keeps what is left after each
// queen, and starts again from the first that differs. The survivors stay in their buckets' order.
class Sieve {
 public:
  explicit Sieve(const Kernels& kernels) : kernels_(kernels) {}

  void start(const Stacks& stacks, QuarterRows prefix);

  // `columns` is that of a Leaf.
  const Stacks& survivors(std::uint64_t columns);

 private:
  struct Level {
    Stacks stacks{};
    Buffer<std::uint32_t> sums, differences;
  };

  const Kernels& kernels_;
  QuarterRows prefix_;
  std::optional<std::uint64_t> columns_;    // of the leaf before
  std::array<Level, max_lines + 1> after_;  // by the number of queens
  Buffer<std::uint32_t> scratch_;
};

}  // namespace nqueens::join
