#include "parallel/api/room.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "core/bits.hpp"
#include "core/problem.hpp"
#include "core/published.hpp"
#include "core/puzzle/grid.hpp"
#include "core/solve/random.hpp"
#include "nqueens/answers.hpp"
#include "nqueens/room.hpp"
#include "nqueens/units.hpp"
#include "parallel/run/machine.hpp"

namespace nqueens {
namespace {

// An unbiased estimate of the number of solutions. It follows a random sample of the placements
// down the rows, and multiplies the factors by which the sample grows in each row.
double sampled_count(const Grid& grid, SeededRandom& random) {
  constexpr int sample_size = 1000;  // a smaller one often dies out in the last rows of n = 32
  std::vector<Grid> sample{grid};
  double estimate = 1;
  for (int row = 0; row < grid.size(); ++row) {
    std::vector<std::pair<const Grid*, int>> moves;
    for (const Grid& placement : sample) {
      for (const int column : bits_of(placement.allowed[row]))
        moves.emplace_back(&placement, column);
    }
    if (moves.empty()) return 0;
    estimate *= static_cast<double>(moves.size()) / static_cast<double>(sample.size());
    std::vector<Grid> longer;
    while (std::ssize(longer) < sample_size) {
      const auto [placement, column] = moves[random.below(static_cast<int>(moves.size()))];
      longer.emplace_back(*placement).place({row, column});
    }
    sample = std::move(longer);
  }
  return estimate;
}

// This spares the minutes that counting a billion solutions can take. By Markov's inequality an
// unbiased estimate passes 16 times the truth at most once in 16 tries, so five in a row do that
// less than once in a million.
bool has_far_more_than(Count bound, const Remainder& remainder) {
  const Grid grid = Grid::of(remainder);
  SeededRandom random(0);
  for (int tries = 0; tries < 5; ++tries) {
    if (sampled_count(grid, random) <= 16 * to_double(bound)) return false;
  }
  return true;
}

// No board has more solutions than there are ways to order its empty columns.
Count most_solutions(const Remainder& remainder) {
  Count orders = remainder.has_clash() ? 0 : 1;
  for (int rows = 2; rows <= remainder.size(); ++rows) orders *= rows;
  return orders;
}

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

bool fits_in_memory(const Board& board, const ListJob& job, std::uint64_t bytes_each,
                    const Options& options) {
  require_countable(board);
  if (job.unique && !board.is_plain()) {
    throw std::invalid_argument("unique needs a plain board, without fixed queens or blocks");
  }
  const Remainder remainder(board);
  const auto published = job.unique ? published_classes : published_total;
  const auto total = board.is_plain() ? published(board.size()) : std::nullopt;
  const Count most = total ? total->value : most_solutions(remainder);
  const Count kept = std::min<Count>(job.limit, most - std::min(most, job.skip));
  constexpr std::uint64_t trifling_bytes = 1 << 20;  // not worth reading the system's files for
  if (kept * bytes_each <= trifling_bytes) return true;
  const std::uint64_t room = usable_memory() / bytes_each;
  if (kept <= room) return true;
  if (board.is_plain() || has_far_more_than(job.skip + room, remainder)) return false;
  return !solution_at(board, job.skip + room, options);
}

std::size_t require_room_for_boards(int n, std::uint64_t bytes_each, std::string_view streaming) {
  const std::uint64_t boards = solutions_to_expect(n);
  if (fits_in_memory(Board(n), {}, bytes_each)) return boards;
  throw ResourceError("the boards of n = " + std::to_string(n) +
                      " do not fit in memory, of which " + describe_bytes(usable_memory()) +
                      " is available: use " + std::string(streaming) +
                      " to take them one at a time");
}

}  // namespace nqueens
