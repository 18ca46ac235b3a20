// What a join costs, estimated from its sizes alone. It chooses the method and the prefixes, and
// gives the tasks' costs. No count and no plan's layout depends on it.
#pragma once

#include <optional>
#include <vector>

#include "core/join/job.hpp"
#include "core/join/kernels/kernels.hpp"

namespace nqueens::join {

inline constexpr double cycles_per_second = 4.5e9;

// Overrides for tests and second opinions, which must reach other paths. None changes a value.
struct Steering {
  std::optional<Method> method = {};
  int most_rows_after_prefix = join::most_rows_after_prefix;
  int least_rows_after_prefix = join::least_rows_after_prefix;
  bool is_contrary = false;  // prefixes are shorter than the best, and in the opposite order
  std::optional<int> rows_avoided = {};  // for Group::avoided, as far as a prefix goes
};

struct Tactics {
  Method method;
  std::vector<Group> groups;
  double cycles;  // for the whole job
};

// A longer prefix leaves fewer lanes to test, but fewer streams share its slabs.
Tactics choose_tactics(const Job& job, double indexed_placements, VectorUnit unit,
                       const Steering& steering = {});

// About how many placements a job's index holds.
double expected_index_size(const Job& job);

// The share of the squares that are allowed.
double density_of(const Problem& problem);

// One side of a typical job.
struct TypicalSide {
  int queens, columns;
  std::size_t cells;
  double density;  // the share of its squares that are allowed

  friend bool operator==(const TypicalSide&, const TypicalSide&) = default;
};

// The cycles for a job whose streams are so many neighbouring row sets.
double typical_cycles(int n, const TypicalSide& indexed, const TypicalSide& streamed,
                      std::size_t streams);

}  // namespace nqueens::join
