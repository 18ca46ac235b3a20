// Whole sums by the vector code on every target, against the plain count.
#include "core/join/sum/sum_join.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "core/join/plain_count.hpp"
#include "core/join/plan/cycles.hpp"
#include "core/join/plan/layer.hpp"
#include "nqueens/solve.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/targets.hpp"

using namespace nqueens;
using namespace nqueens::join;

namespace {

constexpr Budget ample_budget = Budget::of(25, 256 * megabyte);

Count joined(const Sum& sum, Simd simd, const SumOverrides& overrides = {},
             const Budget& budget = ample_budget) {
  return SumJoin(Kernels(simd), budget, overrides).value(sum, {});
}

// Some neighbouring row sets a by some neighbouring row sets b of version 1.
struct Pairs {
  Pairs(const Problem& board, int k, std::size_t a, std::size_t a_count, std::size_t b,
        std::size_t b_count)
      : problem(board),
        layer(board, k),
        sum{&problem, odd, layer.column_sets(even), layer.column_sets(odd)} {
    const auto band = std::span(layer.row_sets(even)).subspan(a, a_count);
    for (const Rank each : band) sum.largest_keys.push_back(layer.largest_key(each));
    for (const Rank partner : std::span(layer.row_sets(odd)).subspan(b, b_count)) {
      sum.rounds.push_back({odd, layer.set(odd, partner), {}});
      for (const Rank each : band) {
        sum.rounds.back().terms.push_back(
            {layer.set(even, each), layer.pair_weight(each, partner)});
      }
    }
    expected = plain_value(sum, {});
    REQUIRE(expected > 0);
  }

  Problem problem;
  Layer layer;
  Sum sum;
  Count expected;
};

// Keeps one solution, and about `per_row` other squares in each row that have its queen's colour.
// So the board allows a single pair (a, b).
Problem thinned_around(const Solution& solution, unsigned per_row, std::mt19937& random) {
  const int n = static_cast<int>(solution.size());
  Problem problem = Problem::plain(n);
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      const bool is_kept = (column - solution[row]) % 2 == 0 && random() % n < 2 * per_row;
      if (!is_kept && column != solution[row]) problem.block({row, column});
    }
  }
  return problem;
}

int white_queens_on_even_rows(const Solution& solution) {
  int queens = 0;
  for (std::size_t row = 0; row < solution.size(); row += 2) queens += 1 - solution[row] % 2;
  return queens;
}

// All the shifts of one word b, with all its words a.
Sum whole_cycle(const Problem& problem, const Cycles& cycles) {
  const LineSet b = cycles.words_b()[3];
  const std::vector<LineSet> band = cycles.words_a(b);
  return {&problem,
          even,
          cycles.column_sets(),
          cycles.column_sets(),
          std::vector<int>(band.size(), cycles.key(b)),
          cycles.rounds(b, band, 0, problem.n),
          true};
}

// With this share of the time, each round has as many spot checks as it may.
constexpr double checking_all_the_time = 1e9;

}  // namespace

TEST_CASE("no method or prefix changes a sum") {
  for (const int n : {15, 16}) {
    const Pairs pairs(Problem::plain(n), 5, 20, 4, 19, 3);
    test::on_every_target([&](Simd simd) {
      for (const Method method : {Method::tally, Method::grow}) {
        for (const int rows : {2, 3, 4}) {
          const SumOverrides overrides{.table = {method, rows, rows},
                                       .is_narrow = n % 2 == rows % 2};
          CHECK(joined(pairs.sum, simd, overrides) == pairs.expected);
        }
      }
      CHECK(joined(pairs.sum, simd, SumOverrides::second_opinion()) == pairs.expected);
    });
  }
}

TEST_CASE("entries too large for the vectors, or saturated, are counted again exactly") {
  for (const int n : {13, 14}) {
    const Pairs pairs(Problem::plain(n), 4, 14, 3, 8, 3);
    test::on_every_target([&](Simd simd) {
      CHECK(joined(pairs.sum, simd, {.largest_for_vectors = 0}) == pairs.expected);
      CHECK(joined(pairs.sum, simd, {.largest_for_vectors = 0, .recount_from = 1}) ==
            pairs.expected);
      CHECK(joined(pairs.sum, simd, {.folds = true, .largest_for_vectors = 1, .recount_from = 3}) ==
            pairs.expected);
      CHECK(joined(pairs.sum, simd,
                   {.is_narrow = false, .largest_for_vectors = 1, .recount_from = 3}) ==
            pairs.expected);
    });
  }
}

TEST_CASE("entries beyond a table's first strip are counted again at their own buckets") {
  const Pairs pairs(Problem::plain(18), 4, 40, 1, 30, 1);
  REQUIRE(std::min(pairs.sum.c.size(), pairs.sum.d.size()) > strip_width);
  test::on_every_target([&](Simd simd) {
    for (const bool is_narrow : {false, true}) {
      CHECK(joined(pairs.sum, simd,
                   {.is_narrow = is_narrow, .largest_for_vectors = 0, .recount_from = 2}) ==
            pairs.expected);
    }
  });
}

TEST_CASE("an entry that really saturates a narrow table is counted again") {
  // With a solution's black queens fixed, the whole count is one entry of the white table.
  constexpr int n = 30;
  constexpr int k = 7;
  Solution solution;
  for (int seed = 0; solution.empty() || white_queens_on_even_rows(solution) != k; ++seed) {
    solution = random_solution(n, seed).value();
  }
  Problem problem = Problem::plain(n);
  for (int row = 0; row < n; ++row) {
    for (int column = (row + 1) % 2; column < n; column += 2) {
      if (column != solution[row]) problem.block({row, column});
    }
    if ((row + solution[row]) % 2 != 0) problem.place({row, solution[row]});
  }
  const Pairs pairs(problem, k, 0, 1, 0, 1);
  REQUIRE(pairs.expected > saturated<Narrow>);
  test::on_every_target([&](Simd simd) {
    for (const Method method : {Method::tally, Method::grow}) {
      for (const bool is_narrow : {true, false}) {
        CHECK(joined(pairs.sum, simd, {.table = {method}, .is_narrow = is_narrow}) ==
              pairs.expected);
      }
    }
  });
}

TEST_CASE("tables, indexes and programs that do not fit are done in parts") {
  const Pairs pairs(Problem::plain(20), 6, 200, 3, 60, 1);
  REQUIRE(parts_of(pairs.sum, cheapest_split(shape_of(pairs.sum), 30'000, 1)).size() >= 8);
  test::on_every_target([&](Simd simd) {
    for (const Method method : {Method::tally, Method::grow}) {
      CHECK(joined(pairs.sum, simd, {{method}}, {30'000, ample_budget.limits}) == pairs.expected);
      CHECK(joined(pairs.sum, simd, {.table = {method}, .folds = true},
                   {100'000, {9000, 2000, 9000, 9000}}) == pairs.expected);
      CHECK(joined(pairs.sum, simd, {.table = {method}, .is_narrow = false},
                   {megabyte, {5000, 700, 2000, 2000}}) == pairs.expected);
    }
  });
}

TEST_CASE("kept programs give the same values as new ones") {
  const Pairs pairs(Problem::plain(17), 5, 30, 6, 10, 5);
  const Pairs others(Problem::plain(17), 5, 31, 6, 10, 5);
  const Pairs shrinking(Problem::plain(16), 5, 20, 8, 18, 8);  // later b's go with fewer a's
  test::on_every_target([&](Simd simd) {
    for (const bool is_narrow : {false, true}) {
      SumJoin join(Kernels(simd), ample_budget, {.table = {Method::tally}, .is_narrow = is_narrow});
      for (const Pairs* each : {&pairs, &pairs, &others, &pairs, &shrinking}) {
        CHECK(join.value(each->sum, {}) == each->expected);
      }
    }
  });
}

TEST_CASE("thinned boards of every size agree with the plain count") {
  std::mt19937 random(4);
  for (int n = 4; n <= max_count_size; ++n) {
    CAPTURE(n);
    const Solution solution = random_solution(n, n).value();
    const int k = white_queens_on_even_rows(solution);
    const Pairs pairs(thinned_around(solution, 4, random), k, 0, 1, 0, 1);
    test::on_every_target([&](Simd simd) {
      for (const Method method : {Method::tally, Method::grow}) {
        CHECK(joined(pairs.sum, simd, {{method}}) == pairs.expected);
      }
    });
  }
}

TEST_CASE("weighted pairs of n = 24 and 25 agree with the plain count" *
          doctest::test_suite("slow")) {
  // Low ranks of a have few buckets, which keeps the plain count short.
  for (const auto [n, k, a, b] : std::initializer_list<std::array<int, 4>>{
           {24, 6, 9, 19}, {24, 7, 20, 11}, {25, 7, 3, 500}, {25, 6, 4, 100}}) {
    const Pairs pairs(Problem::plain(n), k, a, 1, b, 1);
    test::on_every_target([&](Simd simd) { CHECK(joined(pairs.sum, simd) == pairs.expected); });
  }
}

TEST_CASE("a cycle shares all but one table a shift, and has the value of the plain count") {
  const Problem problem = Problem::plain(16);
  for (const int k : {4, 5}) {
    const Cycles cycles(problem.n, k);
    const Sum sum = whole_cycle(problem, cycles);
    const Count expected = plain_value(sum, {});
    test::on_every_target([&](Simd simd) {
      CHECK(joined(sum, simd) == expected);
      CHECK(joined(sum, simd, {.folds = true, .is_narrow = k % 2 == 0}) == expected);
      CHECK(joined(sum, simd, {}, {40'000, ample_budget.limits}) == expected);
      CHECK(joined(sum, simd, SumOverrides::second_opinion()) == expected);
    });

    const Part whole = parts_of(sum, {shape_of(sum)}).front();
    BucketLists lists;
    for (const bool shares : {true, SumOverrides::second_opinion().shares_tables}) {
      Schedule schedule(sum, whole, shares, lists);
      std::size_t terms = 0;
      std::size_t tables = 0;
      for (const Round& round : sum.rounds) {
        const Schedule::Work work = schedule.work_for(round);
        terms += work.terms.size();
        tables += work.jobs[white].streams.size() + work.jobs[black].streams.size();
      }
      CHECK((shares ? tables < terms * 4 / 3 : tables == 2 * terms));
    }
  }
}

TEST_CASE("a stop request ends a sum, and the worker is sound afterwards") {
  const Pairs pairs(Problem::plain(16), 5, 40, 4, 10, 2);
  std::stop_source source;
  source.request_stop();
  CHECK_THROWS_AS(plain_value(pairs.sum, source.get_token()), Cancelled);
  test::on_every_target([&](Simd simd) {
    SumJoin join(Kernels(simd), ample_budget);
    for (int round = 0; round < 2; ++round) {
      CHECK_THROWS_AS(join.value(pairs.sum, source.get_token()), Cancelled);
      CHECK(join.value(pairs.sum, {}) == pairs.expected);
    }
    std::mt19937_64 random(1);
    CHECK(join.sample_seconds(pairs.sum, random, {}) > 0);
    CHECK(join.value(pairs.sum, {}) == pairs.expected);
  });
}

TEST_CASE("spot checks pass sound tables, whether narrow, folded, shared or mirrored") {
  const Problem problem = Problem::plain(14);
  const Cycles cycles(problem.n, 4);
  const Sum cycle = whole_cycle(problem, cycles);
  const Pairs pairs(Problem::plain(13), 4, 14, 3, 8, 3);
  const SumOverrides checked{
      .table = {Method::grow}, .folds = true, .share_for_checks = checking_all_the_time};
  CHECK(joined(cycle, Simd::best(), checked) == plain_value(cycle, {}));
  CHECK(joined(pairs.sum, Simd::best(), checked) == pairs.expected);
}

TEST_CASE("spot checks catch a fault in either kernel") {
  const Pairs pairs(Problem::plain(15), 5, 20, 4, 19, 3);
  static const Kernels sound(Simd::best());
  Kernels faulty = sound;

  // The tally loses the upper placements of each bucket, and growing those on a row's later
  // squares.
  faulty.transpose = [](const Draft& draft, std::uint8_t* slab) {
    Draft wrong = draft;
    ++wrong.skipped;
    sound.transpose(wrong, slab);
  };
  faulty.grow = [](const ListView& waiting, const GrowingRow& next, const ListView& children) {
    return sound.grow(waiting, next, children) / 2;
  };
  for (const Method method : {Method::tally, Method::grow}) {
    SumJoin unchecked(faulty, ample_budget, {.table = {method}, .share_for_checks = 0});
    CHECK(unchecked.value(pairs.sum, {}) != pairs.expected);
    SumJoin checked(faulty, ample_budget,
                    {.table = {method}, .share_for_checks = checking_all_the_time});
    CHECK_THROWS_AS(checked.value(pairs.sum, {}), VerificationError);
  }
}

// Both rely on symmetries that a blocked square breaks, so using them there plants a fault.
TEST_CASE("spot checks catch a table that is wrongly folded or wrongly shared") {
  Problem problem = Problem::plain(14);
  for (int row = 0; row < problem.n; row += 3) problem.block({row, row / 2});
  const Cycles cycles(problem.n, 4);
  for (const bool folds : {false, true}) {
    Sum sum = whole_cycle(problem, cycles);
    sum.is_cycle = !folds;
    Part part = parts_of(sum, {shape_of(sum)}).front();
    part.is_folded = folds;
    const auto value = [&](double share) {
      return SumJoin(Kernels(Simd::best()), ample_budget, {.share_for_checks = share})
          .value(sum, part, {});
    };
    CHECK(value(0) != plain_value(sum, {}));
    CHECK_THROWS_AS(value(checking_all_the_time), VerificationError);
    sum.is_cycle = part.is_folded = false;
    CHECK(value(checking_all_the_time) == plain_value(sum, {}));
  }
}

TEST_CASE("a second opinion takes the other method, unless that is far slower") {
  const Problem problem = Problem::plain(24);
  const auto methods = [&](int k, int colour, bool is_contrary) {
    const Cycles cycles(problem.n, k);
    const LineSet b = cycles.words_b().end()[-2];
    const std::vector<LineSet> band = cycles.words_a(b);
    const Sum sum{&problem,
                  even,
                  cycles.column_sets(),
                  cycles.column_sets(),
                  std::vector<int>(32, cycles.key(b)),
                  cycles.rounds(b, std::span(band).first(32), 0, 1)};
    const Part part = parts_of(sum, {shape_of(sum)}).front();
    BucketLists lists;
    const Job job = Schedule(sum, part, false, lists).work_for(sum.rounds.front()).jobs[colour];
    return choose_methods(job, {}, 0, {.is_contrary = is_contrary});
  };
  const Methods usual = methods(7, white, false);
  const Methods other = methods(7, white, true);
  CHECK(other.tallied.size() > usual.grown.size() / 2);
  CHECK(std::ranges::includes(usual.grown, other.tallied));
  CHECK(std::ranges::includes(other.grown, usual.tallied));
  CHECK(methods(7, black, true).grown.empty());
}
