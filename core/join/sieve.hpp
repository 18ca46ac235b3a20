// Dropping the indexed placements that a leaf's queens attack.
#pragma once

#include <array>
#include <vector>

#include "core/join/kernels/kernels.hpp"

namespace nqueens::join {

// Neighbouring leaves differ only in their last queens, so both sieves keep what is left after each
// queen. This says where they have to start again.
class Trail {
 public:
  void start(QuarterRows prefix) {
    prefix_ = prefix;
    is_first_ = true;
  }

  // Moves on to a leaf's columns. Returns how many of its first queens are those of the leaf
  // before.
  std::size_t move_to(std::uint64_t columns);

  [[nodiscard]] bool is_at_start() const { return is_first_; }
  [[nodiscard]] std::size_t length() const { return prefix_.size(); }
  [[nodiscard]] Placement queen(std::size_t level) const {
    return prefix_[level].queen(static_cast<int>(columns_ >> 4 * level & 15));
  }

 private:
  QuarterRows prefix_;
  std::uint64_t columns_ = 0;
  bool is_first_ = true;
};

// For the probe: the survivors stay in one list, with their labels. Once they fit in one slab, a
// shorter list would save nothing, so the sieve stops and neighbouring leaves share the slab.
class ListSieve {
 public:
  struct Survivors {
    const ListView& list;
    Placement unsieved;  // the leaf's other queens
    bool is_as_before;
  };

  explicit ListSieve(const Kernels& kernels) : kernels_(kernels) {}

  void start(ListView placements, QuarterRows prefix);
  Survivors survivors(std::uint64_t columns);

 private:
  const Kernels& kernels_;
  Trail trail_;
  std::array<PlacementList, max_lines> lists_;
  std::array<ListView, max_lines + 1> after_{};  // so many queens
  std::size_t depth_ = 0;                        // the queens that have been applied
};

// For the tally: the survivors stay in the order of their cells, and need no labels.
class StackSieve {
 public:
  explicit StackSieve(const Kernels& kernels) : kernels_(kernels) {}

  void start(const Stacks& stacks, QuarterRows prefix);
  const Stacks& survivors(std::uint64_t columns);

 private:
  struct Level {
    Stacks stacks{};
    Buffer<std::uint32_t> sums, differences;
  };

  const Kernels& kernels_;
  Trail trail_;
  std::array<Level, max_lines + 1> after_;  // so many queens
  Buffer<std::uint32_t> scratch_;
};

}  // namespace nqueens::join
