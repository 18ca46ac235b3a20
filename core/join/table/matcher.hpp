// Runs a program against a stretch of the index, all within one core's caches. For each leaf it
// drops the placements that the prefix attacks, makes slabs of the rest, and uses them at once.
#pragma once

#include <array>
#include <optional>
#include <stop_token>

#include "core/join/kernels/kernels.hpp"

namespace nqueens::join {

// Drops the indexed placements that a leaf's queens attack.
//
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

class Matcher {
 public:
  explicit Matcher(const Kernels& kernels);

  void tally(const Program& program, QuarterRows prefix, const Stacks& placements,
             const Block& block, const std::stop_token& stop);

 private:
  std::size_t tally_from(std::size_t bottom, const Stacks& stacks, LeafWork work,
                         const Block& block);

  [[nodiscard]] std::uint8_t* slab(std::size_t number) const {
    return slabs_.data() + number * planes_per_slab * kernels_.unit.bytes;
  }

  const Kernels& kernels_;
  Sieve sieve_;
  Spill spill_{};
  Buffer<std::uint8_t> slabs_, masks_;
};

}  // namespace nqueens::join
