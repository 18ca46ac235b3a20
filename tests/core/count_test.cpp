#include <doctest/doctest.h>

#include <sstream>
#include <tuple>

#include "core/published.hpp"

using namespace nqueens;

TEST_CASE("counts carry past 2^64") {
  const Count largest_word = ~std::uint64_t{0};
  CHECK(largest_word + 1 == Count(1, 0));
  CHECK(to_string(largest_word + largest_word) == "36893488147419103230");
  CHECK(largest_word * 8 == Count(7, ~std::uint64_t{7}));
  CHECK(Count(7, ~std::uint64_t{4}) / 8 == largest_word);
  CHECK(Count(7, ~std::uint64_t{4}) % 8 == 3);
}

TEST_CASE("a count converts to an integer only if it fits") {
  CHECK(static_cast<int>(Count(92)) == 92);
  CHECK(static_cast<std::uint64_t>(Count(UINT64_MAX)) == UINT64_MAX);
  CHECK(static_cast<std::int32_t>(Count(INT32_MAX)) == INT32_MAX);
  CHECK_THROWS_AS(std::ignore = static_cast<std::int32_t>(Count(INT32_MAX) + 1),
                  std::overflow_error);
  CHECK_THROWS_AS(std::ignore = static_cast<std::uint64_t>(Count(1, 92)), std::overflow_error);
}

TEST_CASE("counts subtract, multiply and divide across 2^64, and convert to a double") {
  const Count large = parse_count("28898919943828158328").value();
  CHECK(to_string(large - 10452175870118606713U) == "18446744073709551615");
  CHECK(to_string(large * 1000) == "28898919943828158328000");
  CHECK(large * large.low() / large == large.low());
  CHECK((large * 8 + 5) % large == 5);
  CHECK(Count(0) - 1 == Count(~std::uint64_t{0}, ~std::uint64_t{0}));
  CHECK(to_double(large) == doctest::Approx(2.8898919943828158e19));
  CHECK_THROWS_AS(large / 0, std::invalid_argument);
  CHECK_THROWS_AS(large % 0, std::invalid_argument);
}

TEST_CASE("counts compare with integers of either sign") {
  CHECK(Count(92) == 92);
  CHECK(Count(1, 92) != 92);
  CHECK(Count(1, 0) > ~std::uint64_t{0});
  CHECK(Count(~std::uint64_t{0}) != -1);
  CHECK(Count(0) > -1);
}

TEST_CASE("counts print and parse in decimal") {
  std::ostringstream out;
  out << published_total(29).value().value;
  CHECK(out.str() == "28898919943828158328");
  const std::string largest = "340282366920938463463374607431768211455";
  CHECK(to_string(parse_count(largest).value()) == largest);
  for (const char* bad : {"", "-1", "1.0", " 1", "340282366920938463463374607431768211456"}) {
    CHECK(!parse_count(bad));
  }
}
