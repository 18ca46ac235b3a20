#include "nqueens/room.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "core/published.hpp"
#include "core/puzzle/walk.hpp"
#include "nqueens/answers.hpp"
#include "parallel/run/machine.hpp"

namespace nqueens {
namespace {

// An estimate spares the minutes that counting a billion solutions can take. It is trusted only
// where it passes the bound many times over.
bool has_far_more_than(Count bound, const Remainder& remainder) {
  constexpr std::size_t sample_size = 1000;  // a smaller one may die out in the last rows of n = 32
  constexpr double margin = 16;
  const Grid grid = Grid::of(remainder);
  return estimate_walk(GridTree(grid), grid, sample_size).solutions > margin * to_double(bound);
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

}  // namespace nqueens
