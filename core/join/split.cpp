#include "core/join/split.hpp"

#include <limits>

namespace nqueens::join {
namespace {

double cycles_of_part(const Outline& part, double density) {
  const int c_lines = line_count(part.n, part.d_parity ^ 1);
  const int d_lines = line_count(part.n, part.d_parity);
  const int a_lines = line_count(part.n, part.b_parity ^ 1);
  const int b_lines = line_count(part.n, part.b_parity);
  return typical_cycles(part.n, {part.b_queens, d_lines, part.d_sets, density},
                        {part.a_queens, c_lines, part.c_sets, density}, part.terms) +
         typical_cycles(part.n, {b_lines - part.b_queens, c_lines, part.c_sets, density},
                        {a_lines - part.a_queens, d_lines, part.d_sets, density}, part.terms);
}

// Two bytes for each entry of both tables, and a row of the tally's counts for each row.
std::uint64_t bytes_per_term(const Outline& part) {
  const std::size_t c_rows = round_up(part.c_sets, tile_rows);
  const std::size_t d_rows = round_up(part.d_sets, tile_rows);
  return 2 * (Tables::size(c_rows, part.d_sets) + Tables::size(d_rows, part.c_sets)) +
         std::max(c_rows, d_rows) * strip_cells;
}

// A block's slabs are as tall as its fullest cell, and columns near the edges make full cells. So
// the sets that every term wants are sorted by that, which saves a tenth of the slabs.
std::vector<std::vector<ColumnSet>> cut_up(std::span<const ColumnSet> sets, int lines,
                                           int least_key, std::size_t most) {
  std::vector<std::pair<int, std::size_t>> order;
  for (const ColumnSet& set : sets) {
    int outwardness = 0;
    for (const int line : bits_of(set.lines)) outwardness += line * (line + 1 - lines);
    order.emplace_back(outwardness, order.size());
  }
  std::ranges::sort(std::span(order).first(sets_up_to(sets, least_key)));
  std::vector<std::vector<ColumnSet>> pieces(divide_up(sets.size(), most));
  for (std::size_t i = 0; i < sets.size(); ++i) pieces[i / most].push_back(sets[order[i].second]);
  return pieces;
}

}  // namespace

Outline outline_of(const Sum& sum) {
  const Round& round = sum.rounds.front();
  const int largest_key = std::ranges::max(sum.largest_keys);
  return {sum.problem->n,
          sum.d_parity,
          round.b_parity,
          std::popcount(round.terms.front().a),
          std::popcount(round.b),
          round.terms.size(),
          sets_up_to(sum.c, largest_key),
          sets_up_to(sum.d, largest_key)};
}

Split cheapest_split(const Outline& whole, std::uint64_t table_bytes, double density) {
  const auto cut = [](std::size_t sets, std::size_t pieces) {
    return std::min(sets, round_up(divide_up(sets, pieces), strip_cells));
  };
  Split best{whole, std::numeric_limits<double>::infinity()};
  for (std::size_t cuts = 0;; ++cuts) {
    Outline part = whole;
    part.c_sets = cut(whole.c_sets, 1 + cuts / 2);
    part.d_sets = cut(whole.d_sets, 1 + (cuts + 1) / 2);
    const bool is_smallest = std::max(part.c_sets, part.d_sets) <= strip_cells;
    const std::size_t fitting = table_bytes / bytes_per_term(part);
    if (fitting == 0 && !is_smallest) continue;
    const std::size_t batches = divide_up(whole.terms, std::max<std::size_t>(fitting, 1));
    part.terms = divide_up(whole.terms, batches);
    const std::size_t parts =
        batches * divide_up(whole.c_sets, part.c_sets) * divide_up(whole.d_sets, part.d_sets);
    const double cycles = static_cast<double>(parts) * cycles_of_part(part, density);
    if (cycles < best.cycles) best = {part, cycles};
    if (batches == 1 || is_smallest) return best;
  }
}

std::vector<Part> parts_of(const Sum& sum, const Outline& largest) {
  const Outline whole = outline_of(sum);
  const int least_key = std::ranges::min(sum.largest_keys);
  const auto c = cut_up(sum.c.first(whole.c_sets), line_count(whole.n, sum.d_parity ^ 1), least_key,
                        largest.c_sets);
  const auto d = cut_up(sum.d.first(whole.d_sets), line_count(whole.n, sum.d_parity), least_key,
                        largest.d_sets);
  std::vector<Part> parts;
  for (const std::vector<ColumnSet>& some_c : c) {
    for (const std::vector<ColumnSet>& some_d : d) {
      for (std::size_t term = 0; term < whole.terms; term += largest.terms) {
        parts.push_back({some_c, some_d, term, std::min(largest.terms, whole.terms - term)});
      }
    }
  }
  return parts;
}

}  // namespace nqueens::join
