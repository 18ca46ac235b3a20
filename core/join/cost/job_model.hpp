// The formulas for the time that each method takes on one job. They count the kernels' steps from
// the job's sizes, and multiply by the times in constants.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/join/cost/constants.hpp"
#include "core/join/cost/model.hpp"

namespace nqueens::join::cost {

inline double choose(int from, int count) {
  double ways = 1;
  for (int i = 0; i < count; ++i) ways = ways * (from - i) / (i + 1);
  return ways;
}

// By the number of rows. Two queens in different rows and columns share a diagonal with a chance of
// about 1.4 / columns.
using Placements = std::array<double, max_lines + 1>;

inline Placements placements_of(const TypicalSide& side) {
  Placements placements{1};
  double safe = 1;
  for (int row = 0; row < side.queens; ++row) {
    placements[row + 1] =
        placements[row] * std::max((side.columns - row) * side.density * safe, 0.5);
    safe *= 1 - 1.35 / side.columns;
  }
  return placements;
}

inline double share_wanted(const TypicalSide& side) {
  // On a puzzle the buckets that are left out are mostly those with no placements.
  return side.density < 1 ? 1
                          : static_cast<double>(side.buckets) / choose(side.columns, side.queens);
}

// The tally's work so far on the way down a prefix.
struct Descent {
  int depth = 0;
  double survivors;    // of the index, for one leaf
  double sieving = 0;  // the time to get the survivors of all the leaves
};

struct TallyTime {
  double compiling;  // which a job pays in full if it tallies any strip
  double matching;   // for all the strips

  [[nodiscard]] double total() const { return compiling + matching; }
};

// A bucket's placements, as a multiple of the average. Lines that lie further apart allow more.
inline double abundance(double row_spread, double column_spread) {
  return std::exp(placements_by_row_spread * (row_spread - 1) +
                  placements_by_column_spread * (column_spread - 1));
}

class JobModel {
 public:
  JobModel(int n, const TypicalSide& indexed, const TypicalSide& streamed, VectorUnit unit)
      : n_(n),
        indexed_(indexed),
        streamed_(streamed),
        unit_(unit),
        placements_(placements_of(streamed)),
        wanted_(share_wanted(streamed)),
        listed_(placements_of(indexed)[indexed.queens]),
        index_size_(listed_ * share_wanted(indexed)) {}

  [[nodiscard]] int rows_after(const Descent& prefix) const {
    return streamed_.queens - prefix.depth;
  }

  // Indexed queens favour the longer diagonals, and each streamed queen that they have missed
  // leaves them one fewer. The row is from 0 in the middle of the board to 1 at its edge.
  [[nodiscard]] Descent descend(const Descent& prefix, double from_middle) const {
    const double diagonals = n_ * (0.69 + 0.2 * from_middle * from_middle) - 1.1 * prefix.depth;
    const double vectors =
        placements_[prefix.depth + 1] * prefix.survivors / static_cast<double>(unit_.words());
    return {prefix.depth + 1, prefix.survivors * chance_free(diagonals),
            prefix.sieving + vectors * per_vector_sieved};
  }

  [[nodiscard]] TallyTime group_time(const Descent& prefix, double streams) const {
    const double leaves = placements_[prefix.depth];
    const double compiled = streams * placements_[streamed_.queens];

    // Per leaf. About every third stream brings a new pair of head rows.
    const int rest = rows_after(prefix);
    const double squares = placements_[prefix.depth + 1] / leaves;
    const double pairs = placements_[prefix.depth + 2] / leaves;
    const double heads = rest >= 3 ? std::pow(streams, rest == 3 ? 0.75 : 0.55) : 0;
    const double tails = rest == 4 ? streams : 0;
    const double masks = squares * (rest + std::log2(streams) * 0.8) + pairs * (heads + tails);

    const Slabs slabs = slabs_for(prefix);
    return {
        compiled * per_placement_compiled + leaves * (streams + heads + tails) * per_pass_compiled,
        prefix.sieving +
            leaves * (prefix.survivors * per_placement_drafted +
                      slabs.count * (per_slab_made + masks * per_mask) + slabs.calls * per_call) +
            compiled * wanted_ * slabs.time_per_instruction};
  }

  [[nodiscard]] std::size_t pairs_at_once(const Descent& prefix) const {
    const Slabs slabs = slabs_for(prefix);
    return static_cast<std::size_t>(bytes_for_pairs * slabs.calls / slabs.count) / unit_.bytes;
  }

  // Assumes that the row sets differ in as few rows as can give `streams` different sets.
  [[nodiscard]] TallyTime tally_time(double streams) const {
    const auto queens_on = [&](int lines) {
      return (2 * lines * streamed_.queens / streamed_.columns + 1) / 2;
    };
    int free_lines = 0;
    while (free_lines < streamed_.columns && choose(free_lines, queens_on(free_lines)) < streams) {
      ++free_lines;
    }
    const int free_queens = queens_on(free_lines);

    TallyTime best{0, std::numeric_limits<double>::max()};
    for (Descent prefix{.survivors = index_size_}; rows_after(prefix) >= least_rows_after_prefix;
         prefix = descend(prefix, 0.4)) {
      if (rows_after(prefix) > most_rows_after_prefix) continue;
      const int beyond_common = std::max(free_queens - rows_after(prefix), 0);
      const double groups =
          std::min(choose(free_lines - free_queens + beyond_common, beyond_common), streams);
      const TallyTime each = group_time(prefix, streams / groups);
      if (groups * each.total() < best.total())
        best = {groups * each.compiling, groups * each.matching};
    }
    return {best.compiling, best.matching + entry_time(streams)};
  }

  [[nodiscard]] double listing_time() const { return listed_ * per_placement_listed; }

  [[nodiscard]] double program_bytes(double streams) const {
    return streams * placements_[streamed_.queens] * wanted_ * sizeof(Instruction);
  }

  // The states at one node of each depth of the tree, for one indexed placement. Queens that lie
  // further apart have more diagonals to share out, and so more states survive.
  [[nodiscard]] Placements states_by_depth(double row_spread, double column_spread) const {
    const double diagonals = (usable_diagonals * n_ + extra_diagonals[n_ % 2]) *
                             (1 + diagonals_by_row_spread * (row_spread - 1) +
                              diagonals_by_column_spread * (column_spread - 1));
    Placements states{1};
    double share = 1;
    for (int depth = 0; depth < streamed_.queens; ++depth) {
      share *= chance_free(diagonals - diagonals_lost * depth);
      states[depth + 1] = share * placements_[depth + 1];
    }
    return states;
  }

  [[nodiscard]] double matches(double streams, double row_spread, double column_spread) const {
    return index_size_ * abundance(row_spread, column_spread) * streams * wanted_ *
           states_by_depth(row_spread, column_spread)[streamed_.queens];
  }

  // For all the strips, if their queens spread like this.
  [[nodiscard]] double growing_time(double streams, double row_spread, double column_spread) const {
    const Placements states = states_by_depth(row_spread, column_spread);
    double vectors = per_vector_listed;
    double nodes = streams;
    for (int depth = streamed_.queens; depth > 0; --depth) {
      vectors += nodes * (states[depth - 1] * per_vector_tested +
                          (depth < streamed_.queens ? states[depth] * per_vector_grown : 0));
      nodes = std::pow(nodes, parents_exponent);
    }
    const double places = std::ldexp(static_cast<double>(round_up(indexed_.buckets, sheaf_width)),
                                     streamed_.columns - 1);
    return index_size_ * abundance(row_spread, column_spread) *
               (vectors / static_cast<double>(unit_.words()) +
                streams * states[streamed_.queens] * per_match) +
           streams * places * per_place + entry_time(streams);
  }

 private:
  // That the indexed queens leave a square free, if they share out this many diagonals each way.
  [[nodiscard]] double chance_free(double diagonals) const {
    const double free = std::max(1 - indexed_.queens / std::max(diagonals, 1.0), 0.1);
    return free * free;
  }

  [[nodiscard]] double entry_time(double streams) const {
    return streams * static_cast<double>(indexed_.buckets * streamed_.buckets) * per_entry;
  }

  // For one leaf and the whole index.
  struct Slabs {
    double count, calls, time_per_instruction;
  };

  // Without a spill, a block's slabs would be as tall as its fullest bucket. Each queen of the
  // prefix makes the buckets more uneven.
  [[nodiscard]] Slabs slabs_for(const Descent& prefix) const {
    const auto blocks = static_cast<double>(divide_up(indexed_.buckets, unit_.block_width));
    const auto abreast = static_cast<double>(divide_up(unit_.block_width, unit_.bytes));
    const double mean = prefix.survivors / static_cast<double>(indexed_.buckets);
    const double height = mean * (1.3 + 0.2 * prefix.depth) + 2 * std::sqrt(mean);
    const auto steps = [&](std::size_t step) {
      return blocks * std::max(height / static_cast<double>(step) + 0.5, 1.0);
    };
    const double calls = steps(unit_.tallest_tally());

    // A spill saves about two slabs in five, and at most three.
    const double levels = steps(lanes_per_byte) / blocks;
    const double saved = std::clamp(0.4 * levels - 0.35, 0.0, 3.0);
    const auto slabs_per_level = static_cast<double>(divide_up(unit_.block_width, unit_.slots()));
    return {slabs_per_level * steps(unit_.slot_lanes) * (1 - saved / levels), calls,
            calls * per_instruction +
                abreast * steps(unit_.slice_lanes) * (1 - saved / levels) * per_vector_tallied};
  }

  int n_;
  TypicalSide indexed_, streamed_;
  VectorUnit unit_;
  Placements placements_;       // of the streamed side
  double wanted_;               // the share of those
  double listed_, index_size_;  // the indexed placements, and those of them that are wanted
};

}  // namespace nqueens::join::cost
