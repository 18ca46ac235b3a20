#include "parallel/api/room.hpp"

#include <algorithm>
#include <limits>
#include <string>

#include "core/count_math.hpp"
#include "core/problem.hpp"
#include "core/published.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/room.hpp"
#include "parallel/run/machine.hpp"

namespace nqueens {
namespace {

constexpr std::uint32_t megabyte = 1 << 20;

}  // namespace

std::uint64_t usable_memory() {
  constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();
  const std::uint64_t bytes =
      std::min(available_memory().value_or(unlimited), address_space_left().value_or(unlimited));
  return bytes / 8 * 7;
}

std::uint64_t solutions_to_expect(int n) {
  const auto total = published_total(Problem::plain(n).n);
  const bool fits = total && total->value.high() == 0;
  return fits ? total->value.low() : std::numeric_limits<std::uint64_t>::max();
}

std::size_t require_room_for_boards(int n, std::uint64_t bytes_each, std::string_view streaming) {
  std::string sizes;
  // Where no total is published, there are more than 2^64 boards.
  if (const auto boards = published_total(n)) {
    const Count needed = multiply(boards->value, bytes_each);
    if (needed <= megabyte) return boards->value.low();  // not worth reading the system's files
    const std::uint64_t usable = usable_memory();
    if (needed <= usable) return boards->value.low();
    sizes = " (" + to_string(divide(needed, megabyte).value) + " MB needed, " +
            describe_bytes(usable) + " available)";
  }
  throw ResourceError("the boards of n = " + std::to_string(n) + " do not fit in memory" + sizes +
                      ": use " + std::string(streaming) + " to take them one at a time");
}

}  // namespace nqueens
