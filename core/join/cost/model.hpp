// What a join costs, estimated from its sizes alone. It chooses the method and the prefixes, and
// gives the tasks' costs. No count and no plan's layout depends on it.
#pragma once

#include <optional>
#include <vector>

#include "core/join/job.hpp"
#include "core/join/kernels/kernels.hpp"

namespace nqueens::join {

// Overrides for tests and second opinions, which must reach other paths. None changes a value.
struct TableOverrides {
  std::optional<Method> method = {};
  int most_rows_after_prefix = join::most_rows_after_prefix;
  int least_rows_after_prefix = join::least_rows_after_prefix;

  // For a second opinion. Each strip takes the slower method unless that is much slower, and the
  // tally's prefixes are shorter than the best and in the opposite order.
  bool is_contrary = false;
};

// The strips of a job's tables that each method is to fill.
struct Methods {
  std::vector<std::size_t> tallied, grown;
  double nanoseconds = 0;  // for the whole job
};

// The tally's programs can be kept for later jobs if they fit in `program_bytes`.
Methods choose_methods(const Job& job, VectorUnit unit, std::size_t program_bytes,
                       const TableOverrides& overrides = {});

// The tally's groups. A longer prefix leaves fewer lanes to test, but fewer streams share its
// slabs.
std::vector<Group> choose_groups(const Job& job, double index_size, VectorUnit unit,
                                 const TableOverrides& overrides = {});

// The sum of all the job's entries, as the model of growing expects it. It is for checking the
// model.
double predicted_matches(const Job& job);

// The share of the squares that are allowed.
double density_of(const Problem& problem);

// One side of a typical job.
struct TypicalSide {
  int queens, columns;
  std::size_t buckets;
  double density;  // the share of its squares that are allowed

  friend bool operator==(const TypicalSide&, const TypicalSide&) = default;
};

// The time for a job whose streams are neighbouring row sets, by the faster method.
double typical_nanoseconds(int n, const TypicalSide& indexed, const TypicalSide& streamed,
                           std::size_t streams, bool has_mirror_images);

}  // namespace nqueens::join
