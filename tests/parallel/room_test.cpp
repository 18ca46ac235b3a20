#include <doctest/doctest.h>

#include <cstdint>
#include <nqueens/nqueens.hpp>
#include <stdexcept>
#include <stop_token>
#include <tuple>

#include "tests/support/boards.hpp"

namespace nqueens {
namespace {

// Free memory changes while a test runs, so each check leaves a factor of ten.
std::uint64_t bytes_with_room_for(std::uint64_t solutions) { return usable_memory() / solutions; }

TEST_CASE("a list fits if memory has room for its solutions") {
  for (const Board& board : {Board(11), Board(11).block({0, 0}), Board(12).place({5, 2}),
                             test::with_empty_rows(200, 22, 2)}) {
    const std::uint64_t total = count(board).low();
    REQUIRE(total >= 10);
    CHECK(fits_in_memory(board, {}, bytes_with_room_for(total * 10)));
    const std::uint64_t too_many = bytes_with_room_for(total / 10);
    CHECK_FALSE(fits_in_memory(board, {}, too_many));
    CHECK(fits_in_memory(board, {.limit = total / 100}, too_many));
    CHECK(fits_in_memory(board, {.skip = total - total / 100}, too_many));
  }
}

TEST_CASE("the estimate of a puzzle's solutions never refuses a list that fits") {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    for (const Board& board : {test::ramp(24, 10, seed), test::with_empty_rows(32, 16, seed),
                               test::with_empty_rows(60, 20, seed)}) {
      CHECK(fits_in_memory(board, {}, bytes_with_room_for(count(board).low() * 10)));
    }
  }
}

TEST_CASE("a list that is far too long is refused without counting") {
  std::stop_source counting_forbidden;
  counting_forbidden.request_stop();
  const Options options{.stop = counting_forbidden.get_token()};
  for (int n = 24; n <= max_count_size; n += 4) {
    CHECK_FALSE(fits_in_memory(Board(n), {}, 32, options));
    CHECK_FALSE(fits_in_memory(Board(n), {.unique = true}, 32, options));
    CHECK_FALSE(fits_in_memory(Board(n).place({7, 3}), {}, 32, options));
  }
}

TEST_CASE("an empty list fits, and a board that cannot be listed is refused") {
  CHECK(fits_in_memory(Board(30).place({0, 0}).place({1, 1}), {}, UINT64_MAX));
  CHECK(fits_in_memory(Board(3), {}, UINT64_MAX));
  CHECK(fits_in_memory(Board(32), {}, 0));
  CHECK_THROWS_AS(std::ignore = fits_in_memory(Board(33), {}, 1), std::invalid_argument);
  CHECK_THROWS_AS(std::ignore = fits_in_memory(Board(8).block({0, 0}), {.unique = true}, 1),
                  std::invalid_argument);
}

}  // namespace
}  // namespace nqueens
