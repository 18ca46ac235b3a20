#include "core/join/cost/model.hpp"

#include <algorithm>
#include <cmath>

#include "core/join/cost/job_model.hpp"

namespace nqueens::join {
namespace {

using namespace cost;  // NOLINT(google-build-using-namespace)

constexpr VectorUnit widest_unit{64, 64, 8, 8};  // plans are costed for it, whatever runs them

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

// For a second opinion. Takes a row off the prefix where the kernels allow it, and reverses the
// rest, so that the slabs and instructions differ from those of the count.
void vary_prefix(Group& group) {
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
  if (overrides.is_contrary) std::ranges::for_each(groups, vary_prefix);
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
