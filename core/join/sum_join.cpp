#include "core/join/sum_join.hpp"

#include "core/join/plain_count.hpp"

namespace nqueens::join {
namespace {

// Only boards up to about n = 10 have solutions with so few queens in a quarter.
bool has_too_few_rows_to_stream(const Sum& sum) {
  const Outline outline = outline_of(sum);
  const int black_queens = line_count(outline.n, outline.b_parity ^ 1) - outline.a_queens;
  return std::min(outline.a_queens, black_queens) < least_rows_after_prefix;
}

void list_weights(std::span<const ColumnSet> sets, int largest_key,
                  std::vector<std::uint16_t>& weights) {
  weights.assign(round_up(sets.size(), tile_rows), 0);
  for (std::size_t i = 0; i < sets.size(); ++i) {
    weights[i] = static_cast<std::uint16_t>(sets[i].weight(largest_key));
  }
}

// The c's are white's rows and black's columns.
std::array<DotSide, 2> one_strip_of(std::array<DotSide, 2> sides, std::size_t first_c) {
  const auto later = sides[white].row_weights.subspan(first_c);
  sides[white] = {sides[white].table.from_row(first_c),
                  later.first(std::min(later.size(), strip_cells))};
  sides[black].table.entries = sides[black].table.address(0, first_c);
  return sides;
}

}  // namespace

SumJoin::SumJoin(Simd simd, const Budget& budget, const Route& route)
    : kernels_(simd),
      table_bytes_(budget.table_bytes),
      route_(route),
      join_(kernels_, budget.room, route.steering) {}

std::vector<Part> SumJoin::split(const Sum& sum) const {
  const Outline whole = outline_of(sum);
  if (whole.c_sets == 0 || whole.d_sets == 0) return {};
  return parts_of(sum, cheapest_split(whole, table_bytes_, density_of(*sum.problem), route_.folds));
}

Tables SumJoin::no_tables(const Sum& sum) const {
  return {nullptr, 0, route_.is_narrow.value_or(sum.problem->n <= largest_n_for_narrow_tables)};
}

std::array<Tables, 2> SumJoin::make_room(const Sum& sum, const Agenda& agenda) {
  const Tables none = no_tables(sum);
  const std::size_t each = none.entry_bytes();
  for (const int colour : {white, black}) {
    unfolded_[colour].reserve(each * agenda.unfolded_size(colour));
  }
  const std::size_t white_bytes = each * agenda.table_size(white);
  bytes_.reserve(white_bytes + each * agenda.table_size(black));
  return {{{bytes_.data(), agenda.table_rows(white), none.is_narrow},
           {bytes_.data() + white_bytes, agenda.table_rows(black), none.is_narrow}}};
}

Count SumJoin::value(const Sum& sum, const std::stop_token& stop) {
  if (has_too_few_rows_to_stream(sum)) return plain_value(sum, stop);
  Count total;
  for (const Part& part : split(sum)) total += value(sum, part, stop);
  return total;
}

Count SumJoin::value(const Sum& sum, const Part& part, const std::stop_token& stop) {
  Agenda agenda(sum, part, route_.shares_tables, lists_);
  const std::array<Tables, 2> tables = make_room(sum, agenda);
  std::array<std::vector<std::uint16_t>, 2> weights;
  Count total;
  for (const Round& round : sum.rounds) {
    const Agenda::Work work = agenda.work_for(round);
    for (const int colour : {white, black}) {
      if (!work.jobs[colour].streams.empty()) join_.fill(work.jobs[colour], tables[colour], stop);
    }
    for (const std::size_t term : work.terms) {
      throw_if_stopped(stop);
      std::array<DotSide, 2> sides{};
      for (const int colour : {white, black}) {
        const Agenda::Table table =
            agenda.whole_table(colour, term, tables[colour], unfolded_[colour].data());
        list_weights(table.rows, sum.largest_keys[term], weights[colour]);
        sides[colour] = {table.entries, weights[colour]};
      }
      const auto [a, weight] = round.terms[term];
      for (std::size_t first_c = 0; first_c < weights[white].size(); first_c += strip_cells) {
        total += product(sum, part, round, a, sides, first_c, stop) * weight;
      }
    }
  }
  return total;
}

// The product over one strip of the c's, so that a rare large entry slows only that strip. Entries
// too large for the vectors are multiplied one by one, and saturated ones counted again.
Count SumJoin::product(const Sum& sum, const Part& part, const Round& round, LineSet a,
                       const std::array<DotSide, 2>& whole, std::size_t first_c,
                       const std::stop_token& stop) const {
  const std::array<DotSide, 2> sides = one_strip_of(whole, first_c);
  const Wide recount_from = std::min(route_.recount_from, sides[white].table.limit());
  const Wide largest = std::min<Wide>(route_.largest_for_vectors, recount_from - 1);
  if (const auto quick = kernels_.dot(sides[white], sides[black], largest)) return *quick;
  Count total;
  for (std::size_t c = 0; c < sides[white].row_weights.size(); ++c) {
    throw_if_stopped(stop);
    for (std::size_t d = 0; d < sides[black].row_weights.size(); ++d) {
      const std::uint64_t weight =
          std::min(sides[white].row_weights[c], sides[black].row_weights[d]);
      const std::uint64_t whites = sides[white].table.value(c, d);
      const std::uint64_t blacks = sides[black].table.value(d, c);
      if (weight * whites * blacks == 0) continue;
      if (std::max(whites, blacks) < recount_from) {
        total += weight * whites * blacks;
      } else {
        total += plain_cell_count(sum, round, a, part.c[first_c + c].lines, part.d[d].lines, stop) *
                 weight;
      }
    }
  }
  return total;
}

// One job is drawn, with a chance in proportion to the cycles that the model expects of it.
double SumJoin::sample_seconds(const Sum& sum, std::mt19937_64& random,
                               const std::stop_token& stop) {
  if (has_too_few_rows_to_stream(sum)) return sample_plain_seconds(sum, random, stop);
  std::optional<Job> drawn;
  std::size_t table_rows = 0;
  double all_cycles = 0;
  std::vector<Part> parts = split(sum);
  const std::size_t all_parts = parts.size();
  std::ranges::shuffle(parts, random);
  parts.resize(std::min<std::size_t>(all_parts, 8));  // which then stand for the rest
  for (const Part& part : parts) {
    Agenda agenda(sum, part, route_.shares_tables, lists_);
    for (const Round& round : sum.rounds) {
      throw_if_stopped(stop);
      const Agenda::Work work = agenda.work_for(round);
      for (const int colour : {white, black}) {
        const Job& job = work.jobs[colour];
        if (job.streams.empty()) continue;
        const double cycles =
            choose_tactics(job, expected_index_size(job), kernels_.unit, route_.steering).cycles;
        all_cycles += cycles;
        if (std::uniform_real_distribution<>(0, all_cycles)(random) > cycles) continue;
        drawn = job;
        table_rows = agenda.table_rows(colour);
      }
    }
  }
  if (!drawn) return 0;
  Tables tables = no_tables(sum);
  bytes_.reserve(tables.entry_bytes() *
                 Tables::size(table_rows, drawn->indexed.cells->sets.size()));
  tables.entries = bytes_.data();
  tables.rows = table_rows;
  all_cycles *= static_cast<double>(all_parts) / static_cast<double>(parts.size());
  return all_cycles * join_.sample(*drawn, tables, random, stop);
}

}  // namespace nqueens::join
