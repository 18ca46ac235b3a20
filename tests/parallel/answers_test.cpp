#include "nqueens/answers.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <stdexcept>

#include "core/lines.hpp"
#include "core/solve/random.hpp"
#include "nqueens/listing.hpp"
#include "tests/support/boards.hpp"

using namespace nqueens;

namespace {

// Backtracking over the empty rows with a list of queens, in lexicographic order.
void add_completions(const Board& board, std::vector<Square>& queens, Solution& columns,
                     std::vector<Solution>& found) {
  const auto empty = std::ranges::find(columns, -1);
  if (empty == columns.end()) return found.push_back(columns);
  const auto row = static_cast<int>(empty - columns.begin());
  for (int column = 0; column < board.size(); ++column) {
    const auto attacks = [&](Square queen) { return share_a_line(queen, {row, column}); };
    if (board.is_blocked({row, column}) || std::ranges::any_of(queens, attacks)) continue;
    queens.push_back({row, column});
    *empty = column;
    add_completions(board, queens, columns, found);
    queens.pop_back();
  }
  *empty = -1;
}

std::vector<Solution> plain_completions(const Board& board) {
  std::vector<Square> queens = board.queens();
  Solution columns(board.size(), -1);
  for (const Square queen : queens) columns[queen.row] = queen.column;
  std::vector<Solution> found;
  add_completions(board, queens, columns, found);
  return found;
}

std::vector<Solution> listed_from(const Board& board, Count skip, const Options& options = {},
                                  std::size_t most = 1 << 20) {
  std::vector<Solution> found;
  const auto keep = [&](const Solution& solution) {
    found.push_back(solution);
    return found.size() < most;
  };
  const std::uint64_t visited = for_each_solution_from(board, skip, keep, options);
  CHECK(visited == found.size());
  return found;
}

Board with_random_blocks(Board board, int percent, std::uint64_t seed) {
  SeededRandom random(seed);
  for (int row = 0; row < board.size(); ++row) {
    for (int column = 0; column < board.size(); ++column) {
      const bool is_fixed = std::ranges::count(board.queens(), Square{row, column}) != 0;
      if (random.below(100) < percent && !is_fixed) board.block({row, column});
    }
  }
  return board;
}

std::vector<Board> boards_of_every_kind() {
  std::vector<Board> boards;
  for (int n = 0; n <= 8; ++n) boards.emplace_back(n);
  boards.push_back(Board(9).place({4, 4}));                // it has all eight symmetries
  boards.push_back(Board(8).block({1, 2}).block({2, 1}));  // and these have two
  boards.push_back(Board(8).block({1, 2}).block({6, 5}));
  for (int seed = 0; seed < 5; ++seed) {
    boards.push_back(with_random_blocks(Board(9), 15, seed));
    boards.push_back(test::with_empty_rows(12, 9, seed));
    boards.push_back(test::with_empty_rows(33 + 13 * seed, 3 * seed, seed));
    boards.push_back(with_random_blocks(test::with_empty_rows(62 + seed, 15, seed), 5, seed));
  }
  return boards;
}

// The rows of a large board that are left empty, with so much room that threads share the count.
Board roomy_large_board() { return test::with_empty_rows(200, 25, 2); }

}  // namespace

TEST_CASE("counts by column and square, places in the list and skips agree with a plain search") {
  for (const Board& board : boards_of_every_kind()) {
    CAPTURE(board.size());
    const std::vector<Solution> all = plain_completions(board);
    std::vector<Count> by_column(board.size());
    std::vector by_square(board.size(), by_column);
    for (const Solution& solution : all) {
      if (!solution.empty()) by_column[solution[0]] += 1;
      for (int row = 0; row < board.size(); ++row) by_square[row][solution[row]] += 1;
    }
    CHECK(count(board) == all.size());
    CHECK(count_by_column(board) == by_column);
    CHECK(count_by_square(board) == by_square);
    CHECK(listed_from(board, 0) == all);
    CHECK(std::ranges::equal(solutions(board), all));
    for (std::size_t skip = 0; skip < all.size(); skip += 1 + all.size() / 5) {
      CHECK(solution_at(board, skip) == all[skip]);
      CHECK(listed_from(board, skip + 1) == std::vector(all.begin() + skip + 1, all.end()));
    }
    CHECK(!solution_at(board, all.size()));
    CHECK(listed_from(board, all.size()).empty());
    CHECK(listed_from(board, Count(1, 0)).empty());
    CHECK(uniform_solution(board, 1).has_value() == !all.empty());
  }
}

TEST_CASE("both engines give the published counts by column (OEIS A059963)") {
  const std::vector<Count> eleven{96, 219, 209, 295, 346, 350, 346, 295, 209, 219, 96};
  for (const Engine engine : {Engine::dfs, Engine::join}) {
    CHECK(count_by_column(Board(11), {.engine = engine}) == eleven);
  }
}

TEST_CASE("symmetric counts are the published ones (OEIS A032522, A033148)") {
  const std::vector<Count> half{1,  1,  0,  0,  2,   2,   4,    8,    4,
                                16, 12, 48, 80, 136, 420, 1240, 3000, 8152};
  const std::vector<Count> quarter{1, 1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128};
  for (int n = 0; n < std::ssize(half); ++n) {
    CHECK(count_symmetric(n, Turn::half) == half[n]);
    CHECK(count_symmetric(n, Turn::quarter) == quarter[n]);
  }
  CHECK(count_symmetric(29, Turn::quarter) == 43776);
}

TEST_CASE("a small skip on a board that could never be counted is quick") {
  const std::vector<Solution> first = listed_from(Board(23), 0, {}, 40);
  CHECK(listed_from(Board(23), 37, {}, 3) == std::vector(first.begin() + 37, first.end()));
}

TEST_CASE("a large board's count equals the length of its list, on any threads") {
  const Board board = roomy_large_board();
  Solution last;
  bool in_order = true;
  const auto follow = [&](const Solution& solution) {
    in_order = in_order && last < solution;
    last = solution;
    return true;
  };
  const std::uint64_t listed = for_each_solution_from(board, 0, follow, {.threads = 2});
  CHECK(listed > 5000);
  CHECK((in_order && is_solution(last)));
  CHECK(solution_at(board, listed - 1) == last);
  for (const Options& options : {Options{.threads = 1}, Options{.threads = 2}}) {
    const std::vector<Count> counts = count_by_column(board, options);
    CHECK(std::accumulate(counts.begin(), counts.end(), Count()) == listed);
  }
}

TEST_CASE("a puzzle is listed in order whichever way round it lies") {
  const Board board = test::ramp(30, 12, 1);
  const Count total = count(board);
  REQUIRE(total > 50);
  for (unsigned symmetry = 0; symmetry < 8; ++symmetry) {
    const Board image = test::turned(board, symmetry);
    const std::vector<Solution> all = listed_from(image, 0, {.threads = 2});
    CHECK(all.size() == total);
    CHECK(std::ranges::adjacent_find(all, std::greater_equal()) == all.end());
    CHECK(solution_at(image, all.size() / 2) == all[all.size() / 2]);
  }
}

TEST_CASE("each draw of a sample is the solution at a random place in the list") {
  // Few draws are found by counting, and many by listing.
  for (const Board& board : {Board(13), Board(13).block({0, 3}), roomy_large_board()}) {
    const std::vector<Solution> many = sample_solutions(board, 3000, 5);
    REQUIRE(many.size() == 3000);
    CHECK(sample_solutions(board, 3, 5, {.threads = 1}) ==
          std::vector(many.begin(), many.begin() + 3));
    CHECK(uniform_solution(board, 5) == many[0]);
    const std::vector<Solution> all = listed_from(board, 0);
    std::array<int, 10> by_tenth{};
    for (const Solution& drawn : many) {
      const auto place = std::ranges::lower_bound(all, drawn);
      REQUIRE((place != all.end() && *place == drawn));
      ++by_tenth[(place - all.begin()) * 10 / all.size()];
    }
    CHECK(std::ranges::min(by_tenth) > 230);  // four standard deviations
    CHECK(std::ranges::max(by_tenth) < 370);
  }
  CHECK(sample_solutions(Board(3), 10, 1).empty());
  CHECK(sample_solutions(Board(8), 0, 1).empty());
  CHECK(sample_solutions(Board(0), 2, 1) == std::vector<Solution>(2));
  CHECK_THROWS_AS((void)sample_solutions(Board(8), std::size_t{1} << 60, 1), ResourceError);
}

TEST_CASE("uniform draws pass a chi-square test") {
  for (const Board& board :
       {Board(7), with_random_blocks(Board(9), 20, 1), test::with_empty_rows(40, 15, 3)}) {
    const std::vector<Solution> all = plain_completions(board);
    REQUIRE((all.size() >= 10 && all.size() <= 200));
    constexpr std::size_t draws_each = 15;
    std::map<Solution, int> drawn;
    for (std::size_t seed = 0; seed < draws_each * all.size(); ++seed) {
      ++drawn[uniform_solution(board, seed, {.threads = 1}).value()];
    }
    CHECK(drawn.size() == all.size());
    double chi_square = 0;
    for (const Solution& solution : all) {
      chi_square += std::pow(drawn[solution] - double{draws_each}, 2) / draws_each;
    }
    const auto degrees = static_cast<double>(all.size() - 1);
    CHECK(std::abs(chi_square - degrees) < 3 * std::sqrt(2 * degrees));
  }
}

TEST_CASE("a completion does not depend on the threads") {
  // The first two take long enough for the threads to join in.
  const Board hard = with_random_blocks(Board(58), 85, 9);
  for (const Board& board :
       {hard, with_random_blocks(Board(70), 86, 3), test::with_empty_rows(3000, 1500, 1)}) {
    const auto alone = complete_board(board, {}, {.threads = 1});
    CHECK(is_solution(alone.value()));
    CHECK(complete_board(board, {}, {.threads = 2}) == alone);
    CHECK(find_solution(board) == alone);
  }
}

TEST_CASE("an estimate is near the published one, and its replicas repeat it on any threads") {
  const Sampling sampling{.seconds = 0, .seed = 1, .replicas = 32};
  const Approximation found = approximate_count(50, sampling, {.threads = 2});
  const double published = std::log10(2.456e44);  // Zhang and Ma, Phys. Rev. E 79, 016703
  CHECK((found.log10_low < published && published < found.log10_high));
  CHECK(found.log10_high - found.log10_low < 0.25);
  CHECK(found.replicas == 32);
  CHECK(approximate_count(50, sampling, {.threads = 1}).log10 == found.log10);
  CHECK(approximate_count(50, {.seconds = 0, .seed = 2}).replicas == 16);
  CHECK(approximate_count(1).log10_high == 0);
  CHECK(std::isinf(approximate_count(3).log10_high));
}

TEST_CASE("every answer reports progress from 0 to 1, stops on request and refuses a checkpoint") {
  const Board large = roomy_large_board();
  const std::vector<std::function<void(const Options&)>> answers{
      [](const Options& given) { (void)approximate_count(12, {.seconds = 0}, given); },
      [](const Options& given) { (void)count_by_column(Board(9), given); },
      [&](const Options& given) { (void)count_by_column(large, given); },
      [](const Options& given) { (void)count_by_square(Board(9), given); },
      [](const Options& given) { (void)sample_solutions(Board(9), 50, 1, given); },
      [](const Options& given) { (void)solution_at(Board(9), 200, given); },
      [](const Options& given) { (void)uniform_solution(Board(9), 1, given); },
      [&](const Options& given) { (void)complete_board(large, 1, given); }};
  for (const auto& answer : answers) {
    std::vector<double> fractions;
    answer({.progress = [&](const Progress& now) { fractions.push_back(now.fraction); }});
    REQUIRE(fractions.size() >= 2);
    CHECK((fractions.front() == 0 && fractions.back() == 1 && std::ranges::is_sorted(fractions)));
    std::stop_source source;
    const Options stopping{.stop = source.get_token(),
                           .progress = [&](const Progress&) { source.request_stop(); }};
    CHECK_THROWS_AS(answer(stopping), Cancelled);
    CHECK_THROWS_AS(answer({.checkpoint = "unused"}), std::invalid_argument);
    CHECK_THROWS_AS(answer({.threads = -1}), std::invalid_argument);
  }
}

TEST_CASE("a symmetric count reports progress from 0 to 1, and stops on request") {
  const auto count_with = [](const Options& given) {
    (void)count_symmetric(12, Turn::half, given);
  };
  std::vector<double> fractions;
  count_with({.progress = [&](const Progress& now) { fractions.push_back(now.fraction); }});
  REQUIRE(fractions.size() >= 2);
  CHECK((fractions.front() == 0 && fractions.back() == 1 && std::ranges::is_sorted(fractions)));
  std::stop_source source;
  const Options stopping{.stop = source.get_token(),
                         .progress = [&](const Progress&) { source.request_stop(); }};
  CHECK_THROWS_AS(count_with(stopping), Cancelled);
  CHECK_THROWS_AS(count_with({.threads = -1}), std::invalid_argument);
}

TEST_CASE("the answers refuse what is past their limits") {
  CHECK_THROWS_AS((void)approximate_count(max_approximate_size + 1), std::invalid_argument);
  CHECK_THROWS_AS((void)approximate_count(8, {.seconds = -1}), std::invalid_argument);
  CHECK_THROWS_AS((void)approximate_count(8, {.replicas = 15}), std::invalid_argument);
  CHECK_THROWS_AS((void)count_symmetric(33, Turn::half), std::invalid_argument);
  CHECK_THROWS_AS((void)count_by_column(test::with_empty_rows(100, 33, 1)), std::invalid_argument);
  CHECK_THROWS_AS((void)count_by_square(test::with_empty_rows(1001, 1, 1)), std::invalid_argument);
  CHECK_THROWS_AS((void)uniform_solution(test::with_empty_rows(10'001, 1, 1), 1),
                  std::invalid_argument);
}
