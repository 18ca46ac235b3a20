#include "core/join/sum/sum_join.hpp"

#include "core/join/plain_count.hpp"

namespace nqueens::join {
namespace {

// Only boards up to about n = 10 have solutions with so few queens in a quarter.
bool has_too_few_rows_to_stream(const Sum& sum) {
  const Shape shape = shape_of(sum);
  const int black_queens = line_count(shape.n, shape.b_parity ^ 1) - shape.a_queens;
  return std::min(shape.a_queens, black_queens) < least_rows_after_prefix;
}

void list_weights(std::span<const ColumnSet> sets, int largest_key,
                  std::vector<std::uint16_t>& weights) {
  weights.assign(round_up(sets.size(), tile_rows), 0);
  for (std::size_t i = 0; i < sets.size(); ++i) {
    weights[i] = static_cast<std::uint16_t>(sets[i].weight(largest_key));
  }
}

// The c's are white's rows and black's columns.
std::array<WeightedTable, 2> one_strip_of(std::array<WeightedTable, 2> weighted,
                                          std::size_t first_c) {
  const auto later = weighted[white].row_weights.subspan(first_c);
  weighted[white] = {weighted[white].table.from_row(first_c),
                     later.first(std::min(later.size(), strip_width))};
  weighted[black].table.entries = weighted[black].table.address(0, first_c);
  return weighted;
}

}  // namespace

SumJoin::SumJoin(const Kernels& kernels, const Budget& budget, const SumOverrides& overrides)
    : kernels_(kernels),
      table_bytes_(budget.table_bytes),
      overrides_(overrides),
      join_(kernels_, budget.limits, overrides.table),
      spot_check_(overrides.share_for_checks) {}

std::vector<Part> SumJoin::split(const Sum& sum) const {
  const Shape whole = shape_of(sum);
  if (whole.c_sets == 0 || whole.d_sets == 0) return {};
  return parts_of(sum,
                  cheapest_split(whole, table_bytes_, density_of(*sum.problem), overrides_.folds));
}

Tables SumJoin::no_tables(const Sum& sum) const {
  return {nullptr, 0, overrides_.is_narrow.value_or(sum.problem->n <= largest_n_for_narrow_tables)};
}

std::array<Tables, 2> SumJoin::make_room(const Sum& sum, const Schedule& schedule) {
  const Tables none = no_tables(sum);
  const std::size_t each = none.entry_bytes();
  for (const int colour : {white, black}) {
    unfolded_[colour].reserve(each * schedule.unfolded_size(colour));
  }
  const std::size_t white_bytes = each * schedule.table_size(white);
  bytes_.reserve(white_bytes + each * schedule.table_size(black));
  return {{{bytes_.data(), schedule.table_rows(white), none.is_narrow},
           {bytes_.data() + white_bytes, schedule.table_rows(black), none.is_narrow}}};
}

Count SumJoin::value(const Sum& sum, const std::stop_token& stop) {
  if (has_too_few_rows_to_stream(sum)) return plain_value(sum, stop);
  Count total;
  for (const Part& part : split(sum)) total += value(sum, part, stop);
  return total;
}

Count SumJoin::value(const Sum& sum, const Part& part, const std::stop_token& stop) {
  spot_check_.begin_part();
  Schedule schedule(sum, part, overrides_.shares_tables, lists_);
  const std::array<Tables, 2> tables = make_room(sum, schedule);
  std::array<std::vector<std::uint16_t>, 2> weights;
  Count total;
  for (const Round& round : sum.rounds) {
    const Schedule::Work work = schedule.work_for(round);
    for (const int colour : {white, black}) {
      if (!work.jobs[colour].streams.empty()) join_.fill(work.jobs[colour], tables[colour], stop);
    }
    if (work.terms.empty()) continue;
    const std::size_t checked_term = work.terms[spot_check_.draw(work.terms.size())];
    for (const std::size_t term : work.terms) {
      throw_if_stopped(stop);
      std::array<TermTable, 2> whole{};
      std::array<WeightedTable, 2> weighted{};
      for (const int colour : {white, black}) {
        whole[colour] =
            schedule.whole_table(colour, term, tables[colour], unfolded_[colour].data());
        list_weights(whole[colour].rows, sum.largest_keys[term], weights[colour]);
        weighted[colour] = {whole[colour].entries, weights[colour]};
      }
      const auto [a, weight] = round.terms[term];
      if (term == checked_term) spot_check_.check(sum, round, a, whole, stop);
      for (std::size_t first_c = 0; first_c < weights[white].size(); first_c += strip_width) {
        total += product(sum, part, round, a, weighted, first_c, stop) * weight;
      }
    }
  }
  return total;
}

// The product over one strip of the c's, so that a rare large entry slows only that strip. Entries
// too large for the vectors are multiplied one by one, and saturated ones counted again.
Count SumJoin::product(const Sum& sum, const Part& part, const Round& round, LineSet a,
                       const std::array<WeightedTable, 2>& whole, std::size_t first_c,
                       const std::stop_token& stop) const {
  const std::array<WeightedTable, 2> weighted = one_strip_of(whole, first_c);
  const Wide recount_from = std::min(overrides_.recount_from, weighted[white].table.limit());
  const Wide largest = std::min<Wide>(overrides_.largest_for_vectors, recount_from - 1);
  if (const auto quick = kernels_.dot(weighted[white], weighted[black], largest)) return *quick;
  Count total;
  for (std::size_t c = 0; c < weighted[white].row_weights.size(); ++c) {
    throw_if_stopped(stop);
    for (std::size_t d = 0; d < weighted[black].row_weights.size(); ++d) {
      const std::uint64_t weight =
          std::min(weighted[white].row_weights[c], weighted[black].row_weights[d]);
      const std::uint64_t whites = weighted[white].table.value(c, d);
      const std::uint64_t blacks = weighted[black].table.value(d, c);
      if (weight * whites * blacks == 0) continue;
      if (std::max(whites, blacks) < recount_from) {
        total += weight * whites * blacks;
      } else {
        total += plain_product(sum, round, {a, part.c[first_c + c].lines, part.d[d].lines}, stop) *
                 weight;
      }
    }
  }
  return total;
}

// One job is drawn, with a chance in proportion to the time that the model expects of it.
double SumJoin::sample_seconds(const Sum& sum, std::mt19937_64& random,
                               const std::stop_token& stop) {
  if (has_too_few_rows_to_stream(sum)) return sample_plain_seconds(sum, random, stop);
  std::optional<Job> drawn;
  std::size_t table_rows = 0;
  double drawn_time = 0;
  double all_time = 0;
  std::vector<Part> parts = split(sum);
  const std::size_t all_parts = parts.size();
  std::ranges::shuffle(parts, random);
  parts.resize(std::min<std::size_t>(all_parts, 8));  // which then stand for the rest
  for (const Part& part : parts) {
    Schedule schedule(sum, part, overrides_.shares_tables, lists_);
    for (const Round& round : sum.rounds) {
      throw_if_stopped(stop);
      const Schedule::Work work = schedule.work_for(round);
      for (const int colour : {white, black}) {
        const Job& job = work.jobs[colour];
        if (job.streams.empty()) continue;
        const double time = join_.methods_for(job).nanoseconds;
        all_time += time;
        if (std::uniform_real_distribution<>(0, all_time)(random) > time) continue;
        drawn = job;
        drawn_time = time;
        table_rows = schedule.table_rows(colour);
      }
    }
  }
  if (!drawn) return 0;
  Tables tables = no_tables(sum);
  bytes_.reserve(tables.entry_bytes() *
                 Tables::size(table_rows, drawn->indexed.buckets->sets.size()));
  tables.entries = bytes_.data();
  tables.rows = table_rows;
  all_time *= static_cast<double>(all_parts) / static_cast<double>(parts.size());
  return all_time / drawn_time * join_.sample_seconds(*drawn, tables, random, stop);
}

}  // namespace nqueens::join
