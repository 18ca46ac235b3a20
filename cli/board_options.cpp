#include "cli/board_options.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "cli/values.hpp"

namespace nqueens::cli {

std::vector<Option> with_board_options(std::vector<Option> options) { return options; }

Board read_board(const Arguments& arguments, int largest) {
  const auto n = arguments.text("N");
  if (!n) {
    throw std::invalid_argument(
        fmt::format("N is missing: give the board's size, a whole number from 0 to {}", largest));
  }
  return Board(parse_int("N", *n, 0, largest));
}

}  // namespace nqueens::cli
