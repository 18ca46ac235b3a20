#include <doctest/doctest.h>

#include <cmath>
#include <limits>

#include "core/anneal/replica.hpp"
#include "core/anneal/tally.hpp"
#include "core/published.hpp"

using namespace nqueens;

TEST_CASE("a tally gives the mean and Student's interval of numbers too large for a double") {
  anneal::Tally tally;
  for (int i = 0; i < 16; ++i) {
    tally.add(i % 2 == 0 ? -std::numeric_limits<double>::infinity() : 5000 + std::log(2));
  }
  CHECK(tally.log_mean() == doctest::Approx(5000).epsilon(1e-12));
  CHECK(tally.half_width() == doctest::Approx(2.1314 / std::sqrt(15)).epsilon(1e-3));
}

// Cooling this fast would show any slip in the weights or in the swaps' energies as a bias.
TEST_CASE("replicas have the exact count as their mean, however fast they cool") {
  for (const int n : {4, 5, 6, 8, 12}) {
    CAPTURE(n);
    anneal::Tally tally;
    for (int replica = 0; replica < 8000; ++replica) {
      tally.add(anneal::run_replica(n, 10 * n, SeededRandom(n, replica), [] {}));
    }
    const double exact = std::log(to_double(published_total(n).value().value));
    CHECK(tally.half_width() < 0.15);
    CHECK(std::abs(tally.log_mean() - exact) < 2 * tally.half_width());
  }
}

TEST_CASE("about 95% of intervals hold the exact count") {
  constexpr int runs = 160;
  int held = 0;
  for (int seed = 0; seed < runs; ++seed) {
    const int n = 12 + seed % 16;
    anneal::Tally tally;
    for (int replica = 0; replica < 16; ++replica) {
      tally.add(anneal::run_replica(n, 40 * n, SeededRandom(seed, replica), [] {}));
    }
    const double exact = std::log(to_double(published_total(n).value().value));
    held += std::abs(tally.log_mean() - exact) <= tally.half_width() ? 1 : 0;
  }
  CHECK(held >= 0.9 * runs);
  CHECK(held < runs);
}
