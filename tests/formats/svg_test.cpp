// What the pictures claim, and their limits. The program's tests look at what they show.
#include "tests/formats/helpers.hpp"

using namespace nqueens;

TEST_CASE("a picture does not call its queens a solution") {
  const std::vector<Solution> attacking{{0, 1, 2, 3}};
  CHECK(draw_svg(4, attacking, Board(0)).find("solution") == std::string::npos);
}

TEST_CASE("a board that is too large to draw is refused at once") {
  CHECK(draw_svg(Board(max_svg_size)).starts_with("<svg"));
  CHECK_THROWS_AS((void)draw_svg(Board(max_svg_size + 1)), std::invalid_argument);
  CHECK_THROWS_AS((void)draw_svg(4, {}, Board(1'000'000)), std::invalid_argument);
  CHECK_THROWS_AS((void)draw_svg(-2, {}, Board(0)), std::invalid_argument);
}
