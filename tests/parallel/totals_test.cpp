// The checks on a total that nobody can look up.
#include "parallel/count/totals.hpp"

#include <doctest/doctest.h>

#include "core/published.hpp"
#include "nqueens/errors.hpp"

using namespace nqueens;

TEST_CASE("the published totals agree with the half-turn counts modulo 8") {
  for (int n = 2; published_total(n); ++n) {
    CAPTURE(n);
    CHECK(published_total(n).value().value % 8 == published_half_turn_count(n).value().value % 8);
  }
  CHECK(published_half_turn_count(max_count_size).has_value());
}

TEST_CASE("a total with the wrong remainder or size is refused, and the message holds it") {
  CHECK(check_unconfirmed_total(8, 92).size() == 2);
  CHECK(check_unconfirmed_total(12, 14200).size() == 2);
  CHECK_THROWS_WITH_AS(
      check_unconfirmed_total(12, 14204),
      "verification failed: the total for n = 12 came to 14204, which is impossible: "
      "modulo 8 it must equal the half-turn count, 80 (OEIS A032522)",
      VerificationError);
  CHECK_THROWS_WITH_AS(check_unconfirmed_total(12, 7104),
                       "verification failed: the total for n = 12 came to 7104, but an estimate by "
                       "annealing is far larger",
                       VerificationError);
  CHECK_THROWS_AS(check_unconfirmed_total(12, 14200 + 4096), VerificationError);
}

TEST_CASE("a half-turn count that contradicts the published one is refused") {
  CHECK(check_symmetric(14, Turn::half, 420).size() == 1);
  CHECK_THROWS_WITH_AS(check_symmetric(14, Turn::half, 428),
                       "verification failed: the half-turn count for n = 14 came to 428, but the "
                       "published value is 420 (OEIS A032522)",
                       VerificationError);
}

TEST_CASE("a different Q(29) is a disagreement, unless it cannot be right") {
  const Problem problem = Problem::plain(29);
  const Count published = published_total(29).value().value;
  std::string text;
  const auto keep = [&](const Notice& notice) { text = notice.text; };
  CHECK(check_total(problem, published, keep).size() == 4);
  CHECK(text.empty());
  CHECK(check_total(problem, published + 8, keep).size() == 3);
  CHECK(text.find(to_string(published + 8) + ", disagrees with " + to_string(published)) !=
        std::string::npos);
  CHECK_THROWS_AS(check_total(problem, published + 4), VerificationError);
  CHECK_THROWS_AS(check_total(Problem::plain(28), published_total(28).value().value + 8),
                  VerificationError);
}

// The ratio Q(n) / Q(n − 1) is 11.27 at n = 29, and has been growing by about 0.36 for each n.
TEST_CASE("the total that is to be expected for n = 30 passes, and half of it does not") {
  const Count expected = published_total(29).value().value * 1162 / 100;
  CHECK(check_total(Problem::plain(30), expected / 8 * 8).size() == 3);
  CHECK_THROWS_AS(check_total(Problem::plain(30), expected / 16 * 8), VerificationError);
}
