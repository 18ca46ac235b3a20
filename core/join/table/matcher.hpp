// Runs a program against a stretch of the index, all within one core's caches. For each leaf it
// drops the placements that the prefix attacks, makes slabs of the rest, and uses them at once.
#pragma once

#include <stop_token>

#include "core/join/table/sieve.hpp"

namespace nqueens::join {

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
