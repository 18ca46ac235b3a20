#include "core/join/model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace nqueens::join {
namespace {

// Cycles, from profiles on busy Zen 4, Zen 5 and Sapphire Rapids cores. Only their ratios affect
// the choices.
constexpr double per_placement_listed = 16;
constexpr double per_vector_extended = 25;
constexpr double per_listing = 6000;
constexpr double per_vector_stacked = 14;
constexpr double per_placement_compiled = 9;
constexpr double per_pass_compiled = 300;
constexpr double per_vector_filtered = 22;
constexpr double per_placement_drafted = 4.5;
constexpr double per_slab_made = 1200;
constexpr double per_leaf = 300;
constexpr double per_pass = 60;
constexpr double per_mask = 4;
constexpr double per_entry_tallied = 9;
constexpr double per_vector_tallied = 3.7;
constexpr double per_spill_tallied = 1.8;
constexpr double per_entry_probed = 5;
constexpr double per_vector_probed = 3;
constexpr double per_vector_listed = 9;
constexpr double per_table_entry = 1.5;

// From n = 23, a job's tables are many times the size of the caches.
constexpr double per_match_probed(int n) { return n < 23 ? 20 : 45; }

constexpr double bytes_for_pairs = 16384;

// A list of about so many placements outgrows a core's caches, and is then filtered more slowly.
constexpr double placements_cached = 200000;
constexpr double slowdown_uncached = 4;

constexpr VectorUnit widest_unit{64, 64, 8, 8};  // plans are costed for it, whatever runs them

double choose(int from, int count) {
  double ways = 1;
  for (int i = 0; i < count; ++i) ways = ways * (from - i) / (i + 1);
  return ways;
}

// By the number of rows. Two queens in different rows and columns share a diagonal with a chance of
// about 1.4 / columns.
using Placements = std::array<double, max_lines + 1>;

Placements placements_of(const TypicalSide& side) {
  Placements placements{1};
  double safe = 1;
  for (int row = 0; row < side.queens; ++row) {
    placements[row + 1] =
        placements[row] * std::max((side.columns - row) * side.density * safe, 0.5);
    safe *= 1 - 1.35 / side.columns;
  }
  return placements;
}

double share_wanted(const TypicalSide& side) {
  // On a puzzle the cells that are left out are mostly those with no placements.
  return side.density < 1 ? 1 : static_cast<double>(side.cells) / choose(side.columns, side.queens);
}

TypicalSide typical_side(const Side& side, LineSet rows) {
  TypicalSide typical{std::popcount(rows), side.quarter.columns(), side.cells->sets.size(), 1};
  for (const QuarterRow& row : side.quarter.rows()) {
    if (has_bit(rows, row.line)) {
      typical.density *= static_cast<double>(std::popcount(row.allowed)) / typical.columns;
    }
  }
  typical.density = std::pow(typical.density, 1.0 / std::max(typical.queens, 1));
  return typical;
}

// The variance of a job's rows, as a multiple of that of all the board's rows.
double spread_of_rows(const Job& job) {
  double count = 0;
  double sum = 0;
  double squares = 0;
  const auto add = [&](const Side& side, LineSet lines) {
    for (const QuarterRow& row : side.quarter.rows()) {
      if (!has_bit(lines, row.line)) continue;
      const int position = row.first_sum - row.first_difference;
      count += 1, sum += position, squares += position * position;
    }
  };
  for (const Stream& stream : job.streams) {
    add(job.indexed, job.indexed_rows);
    add(job.streamed, stream.rows);
  }
  const int n = job.indexed.quarter.n();
  return (squares - sum * sum / count) / count / (n * n / 12.0);
}

// That two placements share no diagonal. It falls steeply as a colour fills its diagonals, which
// rows close together do sooner. Fitted from n = 20 to 26, and mostly right within a factor of 1.5.
double chance_of_match(int n, int indexed_queens, int streamed_queens, double row_spread) {
  const double share = static_cast<double>(indexed_queens + streamed_queens) / n;
  const double fullness = share / std::sqrt((row_spread + 1) / 2);
  return std::exp(-(3.8 + 19 * std::pow(fullness, 6)) * indexed_queens * streamed_queens / n);
}

// The work so far on the way down a prefix.
struct Descent {
  int depth = 0;
  double survivors;  // of the index, for one leaf

  // Cycles to get the survivors of all the leaves, as the tally's stacks and as the probe's lists.
  double stacking = 0, listing = 0;
  int avoided = 0;  // the depth at which the probe does best to make its lists
};

class JobModel {
 public:
  JobModel(int n, const TypicalSide& indexed, double index_size, const TypicalSide& streamed,
           VectorUnit unit, double row_spread = 1)
      : n_(n),
        indexed_(indexed),
        streamed_(streamed),
        unit_(unit),
        index_size_(index_size),
        indexed_placements_(placements_of(indexed)),
        placements_(placements_of(streamed)),
        wanted_(share_wanted(streamed)),
        matches_per_entry_(index_size *
                           chance_of_match(n, indexed.queens, streamed.queens, row_spread)) {}

  [[nodiscard]] Descent start() const {
    return {.survivors = index_size_, .listing = listing_cycles(index_size_)};
  }
  [[nodiscard]] int rows_after(const Descent& prefix) const {
    return streamed_.queens - prefix.depth;
  }

  // Indexed queens favour the longer diagonals, and each streamed queen that they have missed
  // leaves them one fewer. The row is from 0 in the middle of the board to 1 at its edge.
  [[nodiscard]] Descent descend(const Descent& prefix, double from_middle) const {
    const double diagonals = n_ * (0.69 + 0.2 * from_middle * from_middle) - 1.1 * prefix.depth;
    const double free = std::max(1 - indexed_.queens / std::max(diagonals, 1.0), 0.1);
    Descent next = prefix;
    ++next.depth;
    next.survivors *= free * free;
    const double leaves = placements_[next.depth];
    const double vectors = leaves * prefix.survivors / static_cast<double>(unit_.words());
    next.stacking += vectors * per_vector_stacked;

    // The probe stops sieving at one slab. Before that it filters, or makes its lists afresh.
    if (prefix.survivors <= static_cast<double>(unit_.lanes())) return next;
    const double cached = 1 / (1 + std::pow(prefix.survivors / placements_cached, 2));
    next.listing += vectors * per_vector_filtered * std::lerp(slowdown_uncached, 1, cached);
    if (const double afresh = leaves * listing_cycles(next.survivors); afresh < next.listing) {
      next.listing = afresh;
      next.avoided = next.depth;
    }
    return next;
  }

  [[nodiscard]] double fixed_cycles(double streams) const {
    const auto entries = static_cast<double>(indexed_.cells * streamed_.cells);
    return index_size_ / share_wanted(indexed_) * per_placement_listed +
           streams * entries * per_table_entry;
  }

  [[nodiscard]] double group_cycles(Method method, const Descent& prefix, double streams) const {
    const double leaves = placements_[prefix.depth];
    const double entries = streams * placements_[streamed_.queens] * wanted_;

    // Per leaf. About every third stream brings a new pair of head rows.
    const int rest = rows_after(prefix);
    const double squares = placements_[prefix.depth + 1] / leaves;
    const double pairs = placements_[prefix.depth + 2] / leaves;
    const double heads = rest >= 3 ? std::pow(streams, rest == 3 ? 0.75 : 0.55) : 0;
    const double tails = rest == 4 ? streams : 0;
    const double masks = squares * (rest + std::log2(streams) * 0.8) + pairs * (heads + tails);
    const double passes = std::max({heads, tails, 1.0});

    const Slabs slabs = method == Method::tally ? tally_slabs(prefix) : probe_slabs(prefix);
    return entries / wanted_ * per_placement_compiled +
           leaves * (streams + heads + tails) * per_pass_compiled +
           (method == Method::tally ? prefix.stacking : prefix.listing) +
           leaves * (slabs.cycles + slabs.count * (per_slab_made + masks * per_mask) +
                     slabs.turns * (per_leaf + passes * per_pass)) +
           entries * slabs.cycles_per_entry;
  }

  [[nodiscard]] std::size_t pairs_at_once(Method method, const Descent& prefix) const {
    const Slabs slabs = method == Method::tally ? tally_slabs(prefix) : probe_slabs(prefix);
    return static_cast<std::size_t>(bytes_for_pairs * slabs.turns / slabs.count) / unit_.bytes;
  }

 private:
  // To make the placements that survive, when each row has lost an equal share of its squares.
  [[nodiscard]] double listing_cycles(double survivors) const {
    const double made = survivors / share_wanted(indexed_);
    const double free =
        std::pow(made / indexed_placements_[indexed_.queens], 1.0 / std::max(indexed_.queens, 1));
    double steps = made;
    double share = 1;
    for (int row = 1; row <= indexed_.queens; ++row) {
      share *= free;
      steps += indexed_placements_[row] * share;
    }
    return per_listing + steps / static_cast<double>(unit_.words()) * per_vector_extended;
  }

  // For one leaf and the whole index. A turn is one call of the kernel.
  struct Slabs {
    double count, turns, cycles, cycles_per_entry;
  };

  // But for the spill, a block's slabs are as tall as its fullest cell, and each queen makes the
  // cells more uneven.
  [[nodiscard]] Slabs tally_slabs(const Descent& prefix) const {
    const auto blocks = static_cast<double>(divide_up(indexed_.cells, unit_.block_cells));
    const auto abreast = static_cast<double>(divide_up(unit_.block_cells, unit_.bytes));
    const double mean = prefix.survivors / static_cast<double>(indexed_.cells);
    const double height = mean * (1.3 + 0.2 * prefix.depth) + 2 * std::sqrt(mean);
    const auto steps = [&](std::size_t step) {
      return blocks * std::max(height / static_cast<double>(step) + 0.5, 1.0);
    };
    const double turns = steps(unit_.tallest_tally());

    // A spill saves about two slabs in five, and at most three.
    const double levels = steps(lanes_per_byte) / blocks;
    const double saved = std::clamp(0.4 * levels - 0.35, 0.0, 3.0);
    const auto slabs_per_level = static_cast<double>(divide_up(unit_.block_cells, unit_.slots()));
    return {slabs_per_level * steps(unit_.slot_lanes) * (1 - saved / levels), turns,
            prefix.survivors * per_placement_drafted,
            turns * per_entry_tallied + blocks * std::min(saved, 1.0) * per_spill_tallied +
                abreast * steps(unit_.tally_step) * (1 - saved / levels) * per_vector_tallied};
  }

  [[nodiscard]] Slabs probe_slabs(const Descent& prefix) const {
    const double count = std::max(prefix.survivors / static_cast<double>(unit_.lanes()) + 0.5, 1.0);
    const double turns = std::max(count / slabs_at_once + 0.5, 1.0);
    const double share_listed = 1 - std::exp(-0.7 * matches_per_entry_ / turns);
    return {count, turns, 0,
            turns * per_entry_probed + matches_per_entry_ * per_match_probed(n_) +
                count * (per_vector_probed + share_listed * per_vector_listed)};
  }

  int n_;
  TypicalSide indexed_, streamed_;
  VectorUnit unit_;
  double index_size_;
  Placements indexed_placements_, placements_;
  double wanted_, matches_per_entry_;
};

// Splits the streams again and again into those that have the commonest row, which then joins their
// prefix, and those that do not. A split is kept if it saves time.
class Grouping {
 public:
  Grouping(const Job& job, const JobModel& model, Method method, const Steering& steering)
      : job_(job), model_(model), method_(method), steering_(steering), streams_(job.streams) {}

  Tactics tactics() {
    const double cycles = group(streams_, 0, model_.start());
    return {method_, std::move(groups_),
            cycles + model_.fixed_cycles(static_cast<double>(streams_.size()))};
  }

 private:
  [[nodiscard]] const QuarterRow& commonest_row(std::span<const Stream> streams,
                                                LineSet prefix) const {
    std::array<int, max_lines> uses{};
    for (const Stream& stream : streams) {
      for (const int line : bits_of(stream.rows ^ prefix)) ++uses[line];
    }
    return *std::ranges::max_element(job_.streamed.quarter.rows(), {},
                                     [&](const QuarterRow& row) { return uses[row.line]; });
  }

  double group(std::span<Stream> streams, LineSet prefix, const Descent& descent) {
    if (streams.empty()) return 0;
    const int rest = model_.rows_after(descent);
    const bool must_split = rest > steering_.most_rows_after_prefix;
    const double together =
        must_split ? 0 : model_.group_cycles(method_, descent, static_cast<double>(streams.size()));
    if (rest > steering_.least_rows_after_prefix) {
      const QuarterRow& row = commonest_row(streams, prefix);
      const auto others = std::ranges::partition(
          streams, [&](const Stream& stream) { return has_bit(stream.rows, row.line); });
      const double from_middle = (4.0 * row.line + 2) / job_.streamed.quarter.n() - 1;
      const std::size_t groups_before = groups_.size();
      double apart = group({streams.begin(), others.begin()}, prefix | 1U << row.line,
                           model_.descend(descent, from_middle));
      if (must_split || apart < together) apart += group(others, prefix, descent);
      if (must_split || apart < together) return apart;
      groups_.resize(groups_before);
    }
    const int avoided = std::min(steering_.rows_avoided.value_or(descent.avoided), descent.depth);
    groups_.push_back({job_.streamed.quarter.rows(prefix),
                       {streams.begin(), streams.end()},
                       model_.pairs_at_once(method_, descent),
                       static_cast<std::size_t>(avoided),
                       together});
    return together;
  }

  const Job& job_;
  const JobModel& model_;
  Method method_;
  const Steering& steering_;
  std::vector<Stream> streams_;
  std::vector<Group> groups_;
};

// Takes a row off the prefix where the kernels allow it, so that every slab and entry is another.
void shorten_prefix(Group& group) {
  const int rest = std::popcount(group.streams[0].rows) - static_cast<int>(group.prefix.size());
  if (rest < most_rows_after_prefix && !group.prefix.empty()) group.prefix.pop_back();
  group.avoided = std::min(group.avoided, group.prefix.size());
  std::ranges::reverse(group.prefix);
}

}  // namespace

Tactics choose_tactics(const Job& job, double indexed_placements, VectorUnit unit,
                       const Steering& steering) {
  const JobModel model(job.indexed.quarter.n(), typical_side(job.indexed, job.indexed_rows),
                       indexed_placements,
                       typical_side(job.streamed, job.streams[job.streams.size() / 2].rows), unit,
                       spread_of_rows(job));
  Tactics best = Grouping(job, model, steering.method.value_or(Method::tally), steering).tactics();
  if (!steering.method) {
    Tactics probing = Grouping(job, model, Method::probe, steering).tactics();
    if (probing.cycles < best.cycles) best = std::move(probing);
  }
  if (steering.is_contrary) std::ranges::for_each(best.groups, shorten_prefix);
  return best;
}

double expected_index_size(const Job& job) {
  const TypicalSide side = typical_side(job.indexed, job.indexed_rows);
  return placements_of(side)[side.queens] * share_wanted(side);
}

double density_of(const Problem& problem) {
  double squares = 0;
  for (const std::uint32_t row : problem.allowed) squares += std::popcount(row);
  return problem.n == 0 ? 1 : squares / (problem.n * problem.n);
}

// Neighbouring row sets agree on all but a few lines. The fewest that give so many are assumed.
double typical_cycles(int n, const TypicalSide& indexed, const TypicalSide& streamed,
                      std::size_t streams) {
  if (streamed.queens < least_rows_after_prefix) return per_leaf;  // it is counted plainly
  const double index_size = placements_of(indexed)[indexed.queens] * share_wanted(indexed);
  const JobModel model(n, indexed, index_size, streamed, widest_unit);
  const auto count = static_cast<double>(streams);
  const auto queens_on = [&](int lines) {
    return (2 * lines * streamed.queens / streamed.columns + 1) / 2;
  };
  int free_lines = 0;
  while (free_lines < streamed.columns && choose(free_lines, queens_on(free_lines)) < count) {
    ++free_lines;
  }
  const int free_queens = queens_on(free_lines);

  double best = std::numeric_limits<double>::max();
  for (Descent prefix = model.start(); model.rows_after(prefix) >= least_rows_after_prefix;
       prefix = model.descend(prefix, 0.4)) {
    const int rest = model.rows_after(prefix);
    if (rest > most_rows_after_prefix) continue;
    const int beyond_common = std::max(free_queens - rest, 0);
    const double groups =
        std::min(choose(free_lines - free_queens + beyond_common, beyond_common), count);
    for (const Method method : {Method::tally, Method::probe}) {
      best = std::min(best, groups * model.group_cycles(method, prefix, count / groups));
    }
  }
  return best + model.fixed_cycles(count);
}

}  // namespace nqueens::join
