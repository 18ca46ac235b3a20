// Fills one colour's tables, each strip by the method that the model expects to be faster.
#pragma once

#include "core/join/table/grower.hpp"
#include "core/join/table/tallier.hpp"

namespace nqueens::join {

class ColourJoin {
 public:
  ColourJoin(const Kernels& kernels, Limits limits, const TableOverrides& overrides)
      : unit_(kernels.unit),
        program_bytes_(limits.program),
        overrides_(overrides),
        tallier_(kernels, limits, overrides),
        grower_(kernels, limits.counts) {}

  [[nodiscard]] Methods methods_for(const Job& job) const {
    return choose_methods(job, unit_, program_bytes_, overrides_);
  }

  void fill(const Job& job, Tables tables, const std::stop_token& stop);

  // The seconds that `fill` would take, scaled up from a random sample. The tables are spoilt.
  double sample_seconds(const Job& job, Tables tables, std::mt19937_64& random,
                        const std::stop_token& stop);

 private:
  VectorUnit unit_;
  std::size_t program_bytes_;
  TableOverrides overrides_;
  Tallier tallier_;
  Grower grower_;
};

}  // namespace nqueens::join
