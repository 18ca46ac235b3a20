#include "core/join/cost/model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/join/cost/constants.hpp"

namespace nqueens::join {
namespace {

using namespace cost;  // NOLINT(google-build-using-namespace)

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
  // On a puzzle the buckets that are left out are mostly those with no placements.
  return side.density < 1 ? 1
                          : static_cast<double>(side.buckets) / choose(side.columns, side.queens);
}

TypicalSide typical_side(const Side& side, LineSet rows) {
  TypicalSide typical{std::popcount(rows), side.quarter.columns(), side.buckets->sets.size(), 1};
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

// The same for the columns of a strip's buckets, measured from the middle of the board. Every
// fourth bucket tells it well enough.
double spread_of_columns(const BucketList& buckets, std::size_t strip, int queens) {
  const auto [first, last] =
      std::pair(strip * strip_width, std::min((strip + 1) * strip_width, buckets.sets.size()));
  int sum = 0;
  int count = 0;
  for (std::size_t bucket = first; bucket < last; bucket += 4, count += queens) {
    sum += outwardness(buckets.sets[bucket], buckets.columns);
  }
  const double m = buckets.columns;
  return count == 0 ? 1 : (12.0 * sum / count + 3 * (m - 1) * (m - 1)) / (m * m);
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
double abundance(double row_spread, double column_spread) {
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
  // prefix
  // makes the buckets more uneven.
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
                abreast * steps(unit_.tally_step) * (1 - saved / levels) * per_vector_tallied};
  }

  int n_;
  TypicalSide indexed_, streamed_;
  VectorUnit unit_;
  Placements placements_;       // of the streamed side
  double wanted_;               // the share of those
  double listed_, index_size_;  // the indexed placements, and those of them that are wanted
};

JobModel model_of(const Job& job, VectorUnit unit) {
  return {job.indexed.quarter.n(), typical_side(job.indexed, job.indexed_rows),
          typical_side(job.streamed, job.streams[job.streams.size() / 2].rows), unit};
}

// Splits the streams again and again into those that have the commonest row, which then joins their
// prefix, and those that do not. A split is kept if it saves time.
class Grouping {
 public:
  Grouping(const Job& job, VectorUnit unit, const TableOverrides& overrides)
      : job_(job), model_(model_of(job, unit)), overrides_(overrides), streams_(job.streams) {}

  std::vector<Group> groups(double index_size) {
    group(streams_, 0, {.survivors = index_size});
    return std::move(groups_);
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
    const bool must_split = rest > overrides_.most_rows_after_prefix;
    const double together =
        must_split ? 0 : model_.group_time(descent, static_cast<double>(streams.size())).total();
    if (rest > overrides_.least_rows_after_prefix) {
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
    groups_.push_back({job_.streamed.quarter.rows(prefix),
                       {streams.begin(), streams.end()},
                       model_.pairs_at_once(descent),
                       together});
    return together;
  }

  const Job& job_;
  JobModel model_;
  const TableOverrides& overrides_;
  std::vector<Stream> streams_;
  std::vector<Group> groups_;
};

// Takes a row off the prefix where the kernels allow it, so that every slab and instruction is
// another.
void shorten_prefix(Group& group) {
  const int rest = std::popcount(group.streams[0].rows) - static_cast<int>(group.prefix.size());
  if (rest < most_rows_after_prefix && !group.prefix.empty()) group.prefix.pop_back();

  std::ranges::reverse(group.prefix);
}

}  // namespace

Methods choose_methods(const Job& job, VectorUnit unit, std::size_t program_bytes,
                       const TableOverrides& overrides) {
  const JobModel model = model_of(job, unit);
  const auto streams = static_cast<double>(job.streams.size());
  const BucketList& buckets = *job.indexed.buckets;
  const auto strips = static_cast<double>(job.strips());
  const double row_spread = spread_of_rows(job);
  TallyTime tally = model.tally_time(streams);
  if (job.has_lasting_streams &&
      model.program_bytes(streams) < static_cast<double>(program_bytes)) {
    tally.compiling *= share_compiled_again;
  }
  const double setup =
      (tally.compiling + model.listing_time()) * std::sqrt(abundance(row_spread, 1));

  std::vector<std::pair<double, double>> times;  // of each strip, by the tally and by growing
  double saved_by_tally = 0;
  for (std::size_t strip = 0; strip < job.strips(); ++strip) {
    const double column_spread = spread_of_columns(buckets, strip, std::popcount(job.indexed_rows));
    const std::size_t width = std::min(strip_width, buckets.sets.size() - strip * strip_width);
    const double share = static_cast<double>(width) / static_cast<double>(buckets.sets.size());
    const auto [tallying, growing] =
        times.emplace_back(tally.matching / strips * abundance(row_spread, column_spread),
                           model.growing_time(streams, row_spread, column_spread) *
                               (job.has_mirror_images ? share / 2 : share));
    saved_by_tally += std::max(growing - tallying, 0.0);
  }

  Methods methods;
  for (std::size_t strip = 0; strip < job.strips(); ++strip) {
    const auto [tallying, growing] = times[strip];
    bool grows = saved_by_tally <= setup || growing < tallying;
    if (overrides.is_contrary) {
      const double with_setup = tallying + setup / strips;
      const double slowdown = grows ? with_setup / growing : growing / with_setup;
      if (slowdown < most_slowdown_for_second_opinion) grows = !grows;
    }
    if (overrides.method) grows = overrides.method == Method::grow;
    (grows ? methods.grown : methods.tallied).push_back(strip);
    methods.nanoseconds += grows ? growing : tallying;
  }
  if (!methods.tallied.empty()) methods.nanoseconds += setup;
  return methods;
}

std::vector<Group> choose_groups(const Job& job, double index_size, VectorUnit unit,
                                 const TableOverrides& overrides) {
  std::vector<Group> groups = Grouping(job, unit, overrides).groups(index_size);
  if (overrides.is_contrary) std::ranges::for_each(groups, shorten_prefix);
  return groups;
}

double predicted_matches(const Job& job) {
  const double column_spread =
      spread_of_columns(*job.indexed.buckets, job.strips() / 2, std::popcount(job.indexed_rows));
  return model_of(job, widest_unit)
      .matches(static_cast<double>(job.streams.size()), spread_of_rows(job), column_spread);
}

double density_of(const Problem& problem) {
  double squares = 0;
  for (const std::uint32_t row : problem.allowed) squares += std::popcount(row);
  return problem.n == 0 ? 1 : squares / (problem.n * problem.n);
}

double typical_nanoseconds(int n, const TypicalSide& indexed, const TypicalSide& streamed,
                           std::size_t streams, bool has_mirror_images) {
  if (streamed.queens < least_rows_after_prefix) return per_call;  // it is counted plainly
  const JobModel model(n, indexed, streamed, widest_unit);
  const double tallying =
      model.listing_time() + model.tally_time(static_cast<double>(streams)).total();
  const double growing = model.growing_time(static_cast<double>(streams), 1, 1);
  return std::min(tallying, has_mirror_images ? growing / 2 : growing);
}

}  // namespace nqueens::join
