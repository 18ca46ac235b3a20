#include "core/join/sum/split.hpp"

#include <limits>

#include "core/join/cost/constants.hpp"
#include "core/join/sum/fold.hpp"

namespace nqueens::join {
namespace {

struct Sides {
  TypicalSide indexed, streamed;
};

// By colour.
std::array<Sides, 2> sides_of(const Shape& part, bool is_folded, double density) {
  const int c_lines = line_count(part.n, part.d_parity ^ 1);
  const int d_lines = line_count(part.n, part.d_parity);
  const int a_lines = line_count(part.n, part.b_parity ^ 1);
  const int b_lines = line_count(part.n, part.b_parity);
  const auto side = [&](int queens, int lines, std::size_t sets) {
    if (is_folded) {
      const double kept = share_kept(queens, lines) * static_cast<double>(sets);
      sets = std::min(sets, static_cast<std::size_t>(kept) + lines);  // some are their own twins
    }
    return TypicalSide{queens, lines, sets, density};
  };
  return {{{side(part.b_queens, d_lines, part.d_sets), side(part.a_queens, c_lines, part.c_sets)},
           {side(b_lines - part.b_queens, c_lines, part.c_sets),
            side(a_lines - part.a_queens, d_lines, part.d_sets)}}};
}

double nanoseconds_of_part(const Shape& part, bool is_folded, double density) {
  const auto entries = static_cast<double>(2 * part.terms * part.c_sets * part.d_sets);
  const auto sets = static_cast<double>(part.c_sets + part.d_sets);
  double nanoseconds =
      is_folded ? entries * cost::per_entry_unfolded + sets * cost::per_set_folded : 0;
  const std::array<Sides, 2> sides = sides_of(part, is_folded, density);
  for (const int colour : {white, black}) {
    const bool has_mirror_images = colour == white && part.n % 2 == 1 && density == 1;
    nanoseconds += typical_nanoseconds(part.n, sides[colour].indexed, sides[colour].streamed,
                                       part.terms, has_mirror_images);
  }
  return nanoseconds;
}

// At most two bytes for each entry of both tables, and a row of the tally's counts for each row.
std::uint64_t bytes_per_term(const Shape& part, bool is_folded) {
  std::uint64_t entries = 0;
  std::size_t most_rows = 0;
  for (const auto& [indexed, streamed] : sides_of(part, is_folded, 1)) {
    const std::size_t rows = round_up(streamed.buckets, tile_rows);
    entries += Tables::size(rows, indexed.buckets);
    most_rows = std::max(most_rows, rows);
  }
  return 2 * entries + most_rows * strip_width;
}

Split cheapest_parts(const Shape& whole, bool is_folded, std::uint64_t table_bytes,
                     double density) {
  const auto cut = [](std::size_t sets, std::size_t pieces) {
    return std::min(sets, round_up(divide_up(sets, pieces), strip_width));
  };
  Split best{whole, is_folded, std::numeric_limits<double>::infinity()};
  for (std::size_t cuts = 0;; ++cuts) {
    Shape part = whole;
    part.c_sets = cut(whole.c_sets, 1 + cuts / 2);
    part.d_sets = cut(whole.d_sets, 1 + (cuts + 1) / 2);
    const bool is_smallest = std::max(part.c_sets, part.d_sets) <= strip_width;
    const std::uint64_t unfolded =
        is_folded ? std::min(bytes_per_term(part, false), table_bytes) : 0;
    const std::size_t fitting = (table_bytes - unfolded) / bytes_per_term(part, is_folded);
    if (fitting == 0 && !is_smallest) continue;
    const std::size_t batches = divide_up(whole.terms, std::max<std::size_t>(fitting, 1));
    part.terms = divide_up(whole.terms, batches);
    const std::size_t parts =
        batches * divide_up(whole.c_sets, part.c_sets) * divide_up(whole.d_sets, part.d_sets);
    const double nanoseconds =
        static_cast<double>(parts) * nanoseconds_of_part(part, is_folded, density);
    if (nanoseconds < best.nanoseconds) best = {part, is_folded, nanoseconds};
    if (batches == 1 || is_smallest) return best;
  }
}

// The same for a set, its twins and those of its complement.
LineSet least_rotation(LineSet set, int lines) {
  LineSet least = set;
  for (const LineSet image : {set, reverse_bits(set, lines)}) {
    for (int steps = 0; steps < lines; ++steps) {
      least = std::min(least, rotate_bits(image, steps, lines));
    }
  }
  return least;
}

// Buckets that are equally far out have about as many placements and matches, and so suit the same
// method. For odd n, growing gets a set's mirror image for nothing if the two share a sheaf. Sets
// that are their own image would put the pairs out of step, so they come last.
std::int64_t place_in_table(LineSet set, int lines, int n) {
  if (n % 2 == 0) return outwardness(set, lines);
  const LineSet image = reverse_bits(set, lines);
  return (std::int64_t{set == image} << 32) +
         std::int64_t{outwardness(set, lines)} * (1 << max_lines) + std::min(set, image);
}

template <class Rank>
void sort_by(std::span<ColumnSet> sets, const Rank& rank) {
  std::vector<std::pair<std::int64_t, ColumnSet>> ranked;
  ranked.reserve(sets.size());
  for (const ColumnSet& set : sets) ranked.emplace_back(rank(set.lines), set);
  std::ranges::stable_sort(ranked, {}, [](const auto& pair) { return pair.first; });
  std::ranges::transform(ranked, sets.begin(), [](const auto& pair) { return pair.second; });
}

// For each part, the columns of one colour's tables: white has the d's and black the c's. Twins
// must stay together to be folded. Otherwise only the sets that every term wants may change places.
std::vector<std::vector<ColumnSet>> cut_up(const Sum& sum, const Split& split, int colour) {
  const Shape whole = shape_of(sum);
  const int lines = line_count(whole.n, sum.d_parity ^ colour);
  const std::span<const ColumnSet> all = colour == white ? sum.d : sum.c;
  const std::size_t wanted = colour == white ? whole.d_sets : whole.c_sets;
  const std::size_t most = colour == white ? split.part.d_sets : split.part.c_sets;
  std::vector sets(
      all.begin(),
      all.begin() + static_cast<std::ptrdiff_t>(split.is_folded ? whole.sets_with_twins : wanted));
  if (!split.is_folded) {
    const std::size_t common = sets_up_to(sets, std::ranges::min(sum.largest_keys));
    sort_by(std::span(sets).first(common),
            [&](LineSet set) { return place_in_table(set, lines, whole.n); });
  } else if (most < sets.size()) {
    sort_by(sets, [&](LineSet set) { return least_rotation(set, lines); });
  }
  std::vector<std::vector<ColumnSet>> pieces(divide_up(sets.size(), most));
  for (std::size_t i = 0; i < sets.size(); ++i) pieces[i / most].push_back(sets[i]);
  for (std::vector<ColumnSet>& piece : pieces) {
    if (!split.is_folded) break;
    sort_by(piece,
            [&](LineSet set) { return place_for_unfolding(lines_of(colour, set, lines), lines); });
  }
  return pieces;
}

}  // namespace

Shape shape_of(const Sum& sum) {
  const Round& round = sum.rounds.front();
  const int largest_key = std::ranges::max(sum.largest_keys);
  const std::size_t c_sets = sets_up_to(sum.c, largest_key);

  // Only in a cycle do twins have the same key.
  const std::size_t sets_with_twins = sum.is_cycle ? c_sets : sum.c.size();
  return {sum.problem->n,
          sum.d_parity,
          round.b_parity,
          std::popcount(round.terms.front().a),
          std::popcount(round.b),
          round.terms.size(),
          c_sets,
          sets_up_to(sum.d, largest_key),
          has_twins(*sum.problem) && sum.c.size() == sum.d.size() ? sets_with_twins : 0};
}

Split cheapest_split(const Shape& whole, std::uint64_t table_bytes, double density,
                     std::optional<bool> folds) {
  const Split unfolded = cheapest_parts(whole, false, table_bytes, density);
  if (whole.sets_with_twins == 0 || folds == false) return unfolded;
  Shape closed = whole;
  closed.c_sets = closed.d_sets = whole.sets_with_twins;
  const Split folded = cheapest_parts(closed, true, table_bytes, density);
  return folds.value_or(folded.nanoseconds < unfolded.nanoseconds) ? folded : unfolded;
}

std::vector<Part> parts_of(const Sum& sum, const Split& split) {
  const Shape& largest = split.part;
  const std::size_t terms = sum.largest_keys.size();
  const auto c = cut_up(sum, split, black);
  const auto d = cut_up(sum, split, white);
  std::vector<Part> parts;
  for (const std::vector<ColumnSet>& some_c : c) {
    for (const std::vector<ColumnSet>& some_d : d) {
      for (std::size_t term = 0; term < terms; term += largest.terms) {
        parts.push_back(
            {some_c, some_d, split.is_folded, term, std::min(largest.terms, terms - term)});
      }
    }
  }
  return parts;
}

}  // namespace nqueens::join
