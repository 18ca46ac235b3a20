// Adds up a sum with vectors: for each part and round, both colours' tables and then their product.
#pragma once

#include <array>
#include <random>
#include <stop_token>

#include "core/join/sum/budget.hpp"
#include "core/join/sum/schedule.hpp"
#include "core/join/table/colour_join.hpp"
#include "nqueens/count.hpp"

namespace nqueens::join {

// Ways to reach the same value by other code, for second opinions and tests.
struct SumOverrides {
  TableOverrides table = {};
  bool shares_tables = true;
  std::optional<bool> folds = {};            // by default, where it saves time
  std::optional<bool> is_narrow = {};        // by default, on small boards
  Wide largest_for_vectors = max_dot_entry;  // in a product
  Wide recount_from = saturated<Wide>;
  double share_for_checks = SpotCheck::usual_share;

  static SumOverrides second_opinion() {
    return {
        .table = {.is_contrary = true}, .shares_tables = false, .folds = false, .is_narrow = false};
  }
};

class SumJoin {
 public:
  SumJoin(const Kernels& kernels, const Budget& budget, const SumOverrides& overrides = {});

  // Both throw VerificationError if a spot check finds a wrong entry in a table.
  Count value(const Sum& sum, const std::stop_token& stop);
  Count value(const Sum& sum, const Part& part, const std::stop_token& stop);

  // Times a small random piece of the work, and scales it up to the whole.
  double sample_seconds(const Sum& sum, std::mt19937_64& random, const std::stop_token& stop);

 private:
  [[nodiscard]] std::vector<Part> split(const Sum& sum) const;
  [[nodiscard]] Tables no_tables(const Sum& sum) const;
  std::array<Tables, 2> make_room(const Sum& sum, const Schedule& schedule);

  [[nodiscard]] Count product(const Sum& sum, const Part& part, const Round& round, LineSet a,
                              const std::array<WeightedTable, 2>& whole, std::size_t first_c,
                              const std::stop_token& stop) const;

  Kernels kernels_;
  std::uint64_t table_bytes_;
  SumOverrides overrides_;
  ColourJoin join_;
  SpotCheck spot_check_;
  BucketLists lists_;
  Buffer<std::uint8_t> bytes_;  // the white tables, then the black ones
  std::array<Buffer<std::uint8_t>, 2> unfolded_;
};

}  // namespace nqueens::join
