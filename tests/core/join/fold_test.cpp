// Unfolded tables against the entries that they stand for.
#include "core/join/sum/fold.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

using namespace nqueens;
using namespace nqueens::join;

namespace {

std::vector<LineSet> sets_of(int queens, int lines) {
  std::vector<LineSet> sets;
  for (LineSet set = 0; set <= low_bits(lines); ++set) {
    if (std::popcount(set) == queens) sets.push_back(set);
  }
  return sets;
}

// A made-up entry, which changes with everything except sliding and mirroring that keep each
// queen's column even or odd.
std::uint16_t entry_for(LineSet streamed, int streamed_parity, LineSet indexed) {
  std::uint32_t columns = spread_bits(streamed) << streamed_parity | spread_bits(indexed)
                                                                         << (streamed_parity ^ 1);
  const int left = std::countr_zero(columns);
  const int right = static_cast<int>(std::bit_width(columns)) - 1;
  columns >>= left;
  const std::uint64_t as_it_is = 2ULL * columns + left % 2;
  const std::uint64_t mirrored = 2ULL * reverse_bits(columns, right - left + 1) + right % 2;
  return static_cast<std::uint16_t>(std::min(as_it_is, mirrored) * 0x9E3779B97F4A7C15 >> 48);
}

// Unfolds the second of two tables, and counts its wrong entries.
template <class Number>
int wrong_entries(int lines, int parity, std::span<const LineSet> streamed,
                  std::span<const LineSet> indexed) {
  const Fold fold(lines, parity, streamed, indexed, 2);
  const std::size_t rows = round_up(fold.streamed().size(), tile_rows);
  std::vector<Number> entries(Tables::size(2 * rows, fold.indexed().size()) + strip_width);
  const Tables folded =
      Tables{entries.data(), 2 * rows, std::is_same_v<Number, Narrow>}.from_row(rows);
  for (std::size_t i = 0; i < fold.streamed().size(); ++i) {
    for (std::size_t j = 0; j < fold.indexed().size(); ++j) {
      *folded.at<Number>(i, j) =
          static_cast<Number>(entry_for(fold.streamed()[i], parity, fold.indexed()[j]));
    }
  }
  std::vector<Number> room(fold.whole_size());
  const Tables whole = fold.unfold(folded, room.data());
  int wrong = 0;
  for (std::size_t i = 0; i < streamed.size(); ++i) {
    for (std::size_t j = 0; j < indexed.size(); ++j) {
      wrong += whole.value(i, j) == static_cast<Number>(entry_for(streamed[i], parity, indexed[j]))
                   ? 0
                   : 1;
    }
  }
  return wrong;
}

}  // namespace

TEST_CASE_TEMPLATE("any rows and columns unfold, in any order, for every even n", Number, Narrow,
                   Wide) {
  std::mt19937 random(1);
  for (int lines = 2; lines <= max_lines; ++lines) {
    for (const int queens : {std::max(lines / 4, 1), lines / 2, lines - 1}) {
      CAPTURE(lines);
      CAPTURE(queens);
      std::vector<LineSet> sets = sets_of(queens, lines);
      const auto some = [&](std::size_t most) {
        std::ranges::shuffle(sets, random);
        const auto first = std::span(sets).first(std::min(most, sets.size()));
        return std::vector(first.begin(), first.end());
      };
      for (const int parity : {even, odd}) {
        const std::vector<LineSet> streamed = some(40);
        std::vector<LineSet> indexed = some(260);
        CHECK(wrong_entries<Number>(lines, parity, streamed, indexed) == 0);
        std::ranges::sort(indexed, {},
                          [&](LineSet set) { return place_for_unfolding(set, lines); });
        CHECK(wrong_entries<Number>(lines, parity, streamed, indexed) == 0);
      }
    }
  }
}

TEST_CASE("a whole table folds to three quarters of its rows and columns") {
  const std::vector<LineSet> sets = sets_of(6, 12);
  const Fold fold(12, odd, sets, sets, 1);

  // Half of the 924 sets have a twin, and 10 of those are their own.
  CHECK(fold.streamed().size() == 462 + 226 + 10);
  CHECK(fold.indexed().size() == 462 + 226 + 10);
}
