// A wrong weight gives a plausible wrong total, so these check the weights by counting, with no
// join.
#include <doctest/doctest.h>

#include <algorithm>
#include <map>

#include "core/engines.hpp"
#include "core/join/plan/crowding.hpp"
#include "core/join/plan/cycles.hpp"
#include "core/join/plan/layout.hpp"
#include "core/published.hpp"
#include "tests/support/boards.hpp"

using namespace nqueens;
using namespace nqueens::join;

namespace {

// A shift's rows and their images under the symmetries that keep the columns' keys.
std::vector<std::uint32_t> images_of_rows(std::uint32_t rows, int n, bool is_half) {
  std::vector images{rows, reverse_bits(rows, n)};
  if (is_half) images.insert(images.end(), {low_bits(n) ^ images[0], low_bits(n) ^ images[1]});
  return images;
}

}  // namespace

// A combination is the rows, the two column sets, and which squares they are on. Each term spreads
// its weight evenly over its images. Those with the columns' key on top come from the transposed
// term.
TEST_CASE("up to n = 14 version 2 covers each single combination of rows and columns once") {
  for (int n = 2; n <= 14; n += 2) {
    const Problem problem = Problem::plain(n);
    const auto layout = make_version_2(problem, {});
    std::map<int, Cycles> layers;
    std::map<std::uint32_t, std::map<int, unsigned>> sixteenths;  // by rows and the columns' key
    for (TaskId task = 0; task < layout->task_count(); ++task) {
      const Sum sum = layout->sum(task);
      const int k = std::popcount(sum.rounds[0].b);
      layers.try_emplace(k, n, k);
      for (const Round& round : sum.rounds) {
        for (std::size_t i = 0; i < round.terms.size(); ++i) {
          const auto images = images_of_rows(white_rows(round, round.terms[i].a), n, 4 * k == n);
          const auto share = static_cast<unsigned>(16 / images.size()) * round.terms[i].weight;
          std::map<int, unsigned> by_key;
          for (const ColumnSet& set : sum.c) by_key[set.key] = set.weight(sum.largest_keys[i]);
          for (const std::uint32_t image : images) {
            for (const auto& [key, weight] : by_key) sixteenths[image][key] += share * weight;
          }
        }
      }
    }
    for (std::uint32_t rows = 0; rows <= low_bits(n); ++rows) {
      const int k = std::popcount(even_bits(rows));
      if (k != std::popcount(even_bits(rows >> 1)) || !layers.contains(k)) continue;
      const Cycles& cycles = layers.at(k);
      const int key = std::max(cycles.key(even_bits(rows)), cycles.key(even_bits(rows >> 1)));

      // Once on the light squares and once on the dark, unless the complement is the other.
      const unsigned once = 4 * k == n ? 16 : 32;
      for (const ColumnSet& set : cycles.column_sets()) {
        REQUIRE(sixteenths[rows][set.key] == (set.key < key ? 2 : set.key == key ? 1 : 0) * once);
      }
    }
  }
}

TEST_CASE("up to n = 32 the weights of each layer of version 2 add up to all its combinations" *
          doctest::test_suite("slow")) {
  for (int n = 2; n <= max_count_size; n += 2) {
    for (int k = (n + 2) / 4; k <= n / 2; ++k) {
      if (Crowding(n, k, k).rules_out_all()) continue;
      CAPTURE(n);
      CAPTURE(k);
      const Cycles cycles(n, k);
      const auto sets = cycles.column_sets();
      std::uint64_t total = 0;
      for (const LineSet b : cycles.words_b()) {
        std::uint64_t rows = 0;
        for (const Round& round : cycles.rounds(b, cycles.words_a(b), 0, n)) {
          for (const Term& term : round.terms) rows += term.weight;
        }

        // The smaller weight of two sets is that of the later one.
        std::uint64_t columns = 0;
        for (std::size_t i = 0; i < sets.size(); ++i) {
          columns += (2 * i + 1) * sets[i].weight(cycles.key(b));
        }
        total += rows * columns;
      }
      const std::uint64_t pairs = sets.size() * sets.size();
      CHECK(total == pairs * pairs * (4 * k == n ? 1 : 2));
    }
  }
}

TEST_CASE("up to n = 32 the tasks of version 2 hold each shift of each pair once" *
          doctest::test_suite("slow")) {
  for (int n = 16; n <= max_count_size; n += 2) {
    CAPTURE(n);
    const Problem problem = Problem::plain(n);
    const auto layout = make_version_2(problem, {});
    std::map<std::array<std::uint32_t, 2>, std::vector<Piece>> by_layer_and_b;
    for (TaskId task = 0; task < layout->task_count(); ++task) {
      const Piece piece = layout->piece(task);
      by_layer_and_b[{piece[0], piece[1]}].push_back(piece);
    }
    std::size_t wrong = 0;
    for (int k = (n + 2) / 4; k <= n / 2 && !Crowding(n, k, k).rules_out_all(); ++k) {
      const Cycles cycles(n, k);
      for (const LineSet b : cycles.words_b()) {
        const std::vector<LineSet> words = cycles.words_a(b);
        std::vector<std::uint64_t> shifts(words.size());  // a bit for each; a repeat would carry
        for (const Piece& piece : by_layer_and_b[{static_cast<std::uint32_t>(k), b}]) {
          const auto first = std::ranges::lower_bound(words, piece[2]) - words.begin();
          const auto last = std::ranges::lower_bound(words, piece[3]) - words.begin();
          for (auto i = first; i < last; ++i) shifts[i] += (1ULL << piece[5]) - (1ULL << piece[4]);
        }
        wrong += words.size() - std::ranges::count(shifts, low_bits(n));
      }
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("version 2 gives the published totals") {
  for (int n = 2; n <= 16; n += 2) {
    CAPTURE(n);
    const auto plan = make_plan(Problem::plain(n), Engine::join, {.version = 2});
    CHECK(test::sum_of_tasks(*plan) == published_total(n).value().value);
    CHECK(test::sum_of_tasks(*plan, {.second_opinion = true}) == published_total(n).value().value);
  }
}

// CTest runs this by name, in the builds without sanitizers.
TEST_CASE("version 2 gives Q(18) and Q(20)" * doctest::skip()) {
  for (const int n : {18, 20}) {
    const auto plan = make_plan(Problem::plain(n), Engine::join, {.version = 2});
    CHECK(test::sum_of_tasks(*plan) == published_total(n).value().value);
  }
}

TEST_CASE("only plain boards of even size have version 2") {
  CHECK(make_plan(Problem::plain(22), Engine::automatic)->version() == 2);
  CHECK(make_plan(Problem::plain(22), Engine::automatic, {.version = 1})->version() == 1);
  for (const Problem& problem : {Problem::plain(21), Problem::from(Board(22).place({3, 4}))}) {
    CHECK(make_plan(problem, Engine::join)->version() == 1);
    CHECK_THROWS_AS(make_plan(problem, Engine::join, {.version = 2}), std::invalid_argument);
  }
  CHECK_THROWS_AS(make_plan(Problem::plain(22), Engine::join, {.version = 3}),
                  std::invalid_argument);
  CHECK_THROWS_AS(make_plan(Problem::plain(12), Engine::dfs, {.version = 2}),
                  std::invalid_argument);
}
