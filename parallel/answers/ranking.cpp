// Finding solutions by their index in the list, for skipping and for uniform draws.
//
// The solutions whose first rows agree are neighbours in the list. So counting those that have the
// next queen in the left half of its choices says in which half the wanted one lies, and a few such
// counts settle a row. Many wanted solutions share those counts, and once they are close enough
// together, listing finds them sooner.
#include <algorithm>
#include <bit>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>

#include "core/bits.hpp"
#include "core/solve/random.hpp"
#include "nqueens/answers.hpp"
#include "nqueens/room.hpp"
#include "parallel/answers/solution_set.hpp"

namespace nqueens {
namespace {

std::uint64_t leftmost_squares(std::uint64_t squares, int count) {
  std::uint64_t rest = squares;
  for (; count > 0; --count) rest &= rest - 1;
  return squares ^ rest;
}

// The rest of the list after a solution, as one part for each row. After 1 3 0 2 the parts are
// these, in order, where >2 is any column beyond 2, and * is any column at all:
//
//   1 3 0 >2      1 3 >0 *      1 >3 * *      >1 * * *
std::vector<Grid> parts_after(Grid grid, const GridChoices& choices) {
  std::vector<Grid> parts;
  for (int row = 0; row < grid.size(); ++row) {
    parts.emplace_back(grid).allowed[row] &= ~low_bits<std::uint64_t>(choices[row] + 1);
    grid.place({row, choices[row]});
  }
  std::ranges::reverse(parts);
  return parts;
}

// Draws as many bits as the bound has, until they make a smaller number.
Count random_count_below(Count bound, SeededRandom& random) {
  const auto high_mask = low_bits<std::uint64_t>(static_cast<int>(std::bit_width(bound.high())));
  const auto low_mask =
      low_bits<std::uint64_t>(high_mask != 0 ? 64 : static_cast<int>(std::bit_width(bound.low())));
  for (;;) {
    const std::uint64_t high = random.next() & high_mask;
    if (const Count drawn(high, random.next() & low_mask); drawn < bound) return drawn;
  }
}

// A request for the solution at `index` in the list of some part of the board.
struct Pick {
  Count index;
  GridChoices* choices;  // where it is to be written
};

// The topmost row with more than one square, once the queens that are alone above it are placed.
std::optional<int> first_row_with_a_choice(Grid& part) {
  for (int row = 0; row < part.size(); ++row) {
    if (has_several(part.allowed[row])) return row;
    if (part.allowed[row] != 0) part.place({row, std::countr_zero(part.allowed[row])});
  }
  return std::nullopt;
}

class Ranking {
 public:
  // The search moves the call's progress up to the fraction `until`.
  explicit Ranking(SolutionSet& solutions, double until = 1)
      : solutions_(solutions), progress_(solutions.call().progress()), until_(until) {
    progress_.begin(Stage::searching, 0);
  }

  std::optional<GridChoices> at(Count index) {
    std::optional<GridChoices> choices = find_from_the_start(index);
    finish();
    return choices;
  }

  // The result is empty if the board has no solution.
  std::vector<GridChoices> draw(std::size_t draws, std::uint64_t seed) {
    const Count total = draws == 0 ? 0 : count(solutions_.whole());
    std::vector<Count> indexes(total == 0 ? 0 : draws);
    SeededRandom random(seed);
    for (Count& index : indexes) index = random_count_below(total, random);
    std::vector<GridChoices> drawn = find_among_all(indexes, total);
    finish();
    return drawn;
  }

 private:
  void finish() {
    progress_.begin(Stage::searching, until_);
    progress_.reach(1);
  }

  // It is not known how many counts will follow, so each gets a quarter of the progress left.
  Count count(const Grid& part) {
    const double share = (until_ - progress_.fraction()) / 4;
    return solutions_.count(part, Stage::searching,
                            std::min(progress_.fraction() + share, nearly_done));
  }

  // Halving the whole board would take years at n = 30, even to skip ten solutions. So this finds
  // the first solution, and counts ever larger parts after it until one holds the wanted index.
  std::optional<GridChoices> find_from_the_start(Count index) {
    std::optional<GridChoices> first;
    solutions_.list_choices(solutions_.whole(), [&](const Batch& batch, const std::string&) {
      first.emplace(batch[0].begin(), batch[0].end());
      return false;
    });
    if (!first || index == 0) return first;
    Count left = index - 1;
    int row = solutions_.whole().size();
    for (Grid& part : parts_after(solutions_.whole(), *first)) {
      --row;
      if (row == 0 && solutions_.board().is_plain()) {
        // With its symmetry, the whole board costs no more than one column of this row.
        const Count total = count(solutions_.whole());
        if (index >= total) return std::nullopt;
        return find_among_all({index}, total)[0];
      }
      std::uint64_t rest = part.allowed[row];
      for (int width = 1; rest != 0; width *= 2) {
        part.allowed[row] = leftmost_squares(rest, width);
        rest ^= part.allowed[row];
        const Count inside = count(part);
        if (left < inside) {
          find_in(part, {{left, &*first}});
          return first;
        }
        left -= inside;
      }
    }
    return std::nullopt;
  }

  // On a plain board, solution i is the mirror image of solution total - 1 - i. So only those whose
  // first queen is in the left half need to be searched.
  std::vector<GridChoices> find_among_all(const std::vector<Count>& indexes, Count total) {
    Grid part = solutions_.whole();
    const int n = part.size();
    const bool mirrors = n > 0 && solutions_.board().is_plain();
    if (mirrors) part.allowed[0] &= low_bits((n + 1) / 2);
    const auto is_mirrored = [&](Count index) { return mirrors && index > total - 1 - index; };
    std::vector<GridChoices> found(indexes.size());
    std::vector<Pick> picks;
    picks.reserve(indexes.size());
    for (std::size_t i = 0; i < indexes.size(); ++i) {
      picks.push_back({is_mirrored(indexes[i]) ? total - 1 - indexes[i] : indexes[i], &found[i]});
    }
    find_in(part, std::move(picks));
    for (std::size_t i = 0; i < indexes.size(); ++i) {
      if (!is_mirrored(indexes[i])) continue;
      for (int& column : found[i]) column = n - 1 - column;
    }
    return found;
  }

  // The part must have a solution for each pick.
  void find_in(const Grid& whole_part, std::vector<Pick> all_picks) {
    std::ranges::sort(all_picks, {}, &Pick::index);
    std::size_t picks_left = all_picks.size();
    std::vector<std::pair<Grid, std::span<Pick>>> waiting{{whole_part, all_picks}};
    while (!waiting.empty()) {
      Grid part = std::move(waiting.back().first);
      const std::span<Pick> picks = waiting.back().second;
      waiting.pop_back();
      if (picks.empty()) continue;
      const std::optional<int> row = first_row_with_a_choice(part);
      Grid left = part;
      if (row) {
        left.allowed[*row] =
            leftmost_squares(part.allowed[*row], std::popcount(part.allowed[*row]) / 2);
      }
      if (!row || is_listing_quicker(picks, left)) {
        pick_from_list(part, picks,
                       static_cast<double>(picks.size()) / static_cast<double>(picks_left));
        picks_left -= picks.size();
        continue;
      }
      const Count on_the_left = count(left);
      const auto border = std::ranges::lower_bound(picks, on_the_left, {}, &Pick::index);
      const auto left_picks = static_cast<std::size_t>(border - picks.begin());
      for (Pick& pick : picks.subspan(left_picks)) pick.index -= on_the_left;
      part.allowed[*row] ^= left.allowed[*row];
      waiting.emplace_back(std::move(part), picks.subspan(left_picks));
      waiting.emplace_back(std::move(left), picks.first(left_picks));
    }
  }

  // Listing runs as far as the last pick. Halving again and again would cost about one count of
  // `half` for each pick. Both ways find the same solutions.
  [[nodiscard]] bool is_listing_quicker(std::span<const Pick> picks, const Grid& half) const {
    constexpr double seconds_to_list_one = 2e-7;
    constexpr double seconds_to_plan = 1e-3;
    const double for_each_pick =
        to_double(picks.back().index) * seconds_to_list_one / static_cast<double>(picks.size());
    return for_each_pick <= seconds_to_plan || for_each_pick <= solutions_.seconds_to_count(half);
  }

  // Lists the part until it has passed every pick. This takes `share` of the progress that is left.
  void pick_from_list(const Grid& part, std::span<const Pick> picks, double share) {
    const double end = progress_.fraction() + share * (until_ - progress_.fraction());
    progress_.begin(Stage::searching, std::min(end, nearly_done));
    const double last = to_double(picks.back().index);
    Count passed;
    solutions_.list_choices(part, [&](const Batch& batch, const std::string& /*text*/) {
      for (; !picks.empty() && picks[0].index < passed + batch.size; picks = picks.subspan(1)) {
        const std::span<const int> choices = batch[(picks[0].index - passed).low()];
        picks[0].choices->assign(choices.begin(), choices.end());
      }
      passed += batch.size;
      progress_.reach(to_double(passed) / (last + 1));
      return !picks.empty();
    });
    if (picks.empty()) return;
    throw VerificationError("the counts of a board's parts do not add up to that of the whole");
  }

  SolutionSet& solutions_;
  Reporter& progress_;
  double until_;
};

// Passes on the solutions of these parts, without the first `drop` and up to the job's limit.
void list_parts(SolutionSet& solutions, const std::vector<Grid>& parts, const ListJob& job,
                Count drop, const BatchEncoder& encode, const BatchConsumer& consume) {
  Reporter& progress = solutions.call().progress();
  progress.begin(Stage::listing);
  const Count end = drop + std::min<Count>(job.limit, Count(0) - 1 - drop);  // it must not wrap
  Count passed;
  const auto pass_on = [&](const Batch& batch, const std::string& text) {
    const auto place_in_batch = [&](Count index) {
      return static_cast<std::size_t>(std::clamp(index, passed, passed + batch.size) - passed);
    };
    const std::size_t first = place_in_batch(drop);
    const std::size_t size = place_in_batch(end) - first;
    passed += batch.size;
    if (size == batch.size) {
      if (!consume(batch, text)) return false;
    } else if (size > 0) {
      const auto start = batch.columns.begin() + first * batch.n;
      const Batch wanted{batch.n, size, {start, start + size * batch.n}};
      if (!consume(wanted, encode ? encode(wanted) : "")) return false;
    }
    if (passed >= end) return false;
    if (progress.is_watched()) {
      const double by_place = solutions.fraction_before(batch[batch.size - 1], job.unique);
      progress.reach(std::max(by_place, to_double(passed) / to_double(end)));
    }
    return true;
  };
  for (const Grid& part : parts) {
    if (!solutions.list(part, job.unique, encode, pass_on)) return;
  }
}

}  // namespace

void for_each_batch(const Board& board, const ListJob& job, const BatchEncoder& encode,
                    const BatchConsumer& consume, const Options& options) {
  if (!consume) throw std::invalid_argument("the consumer must not be empty");
  if (job.unique && !board.is_plain()) {
    throw std::invalid_argument(
        "classes need a plain board: fixed queens and blocked squares break its symmetry");
  }
  if (job.after && !solves_board(*job.after, board)) {
    throw std::invalid_argument("a listing can only start after a solution of its board");
  }
  Call call(options, board.size());
  SolutionSet solutions(board, call);
  if (job.limit == 0) return;
  const Grid& whole = solutions.whole();
  if (job.after) {
    const std::vector<Grid> parts = parts_after(whole, solutions.choices_of(*job.after));
    list_parts(solutions, parts, job, job.skip, encode, consume);
  } else if (job.skip == 0 || job.unique) {
    // Classes cannot be counted in parts, so those to skip are listed and dropped.
    list_parts(solutions, {whole}, job, job.skip, encode, consume);
  } else if (const auto last_skipped = Ranking(solutions, 0.5).at(job.skip - 1)) {
    list_parts(solutions, parts_after(whole, *last_skipped), job, 0, encode, consume);
  }
  call.progress().finish();
}

std::optional<Solution> solution_at(const Board& board, Count index, const Options& options) {
  Call call(options, board.size());
  call.refuse_checkpoint();
  SolutionSet solutions(board, call);
  const std::optional<GridChoices> choices = Ranking(solutions).at(index);
  return choices ? std::optional(solutions.filled(*choices)) : std::nullopt;
}

std::vector<Solution> sample_solutions(const Board& board, std::size_t draws, std::uint64_t seed,
                                       const Options& options) {
  Call call(options, board.size());
  call.refuse_checkpoint();
  SolutionSet solutions(board, call);
  const std::uint64_t bytes_each = sizeof(int) * board.size() + 96;  // with its index and its pick
  constexpr std::uint64_t trifling_bytes = 1 << 20;  // not worth reading the system's files for
  if (draws > trifling_bytes / bytes_each && draws > usable_memory() / bytes_each) {
    throw ResourceError("a sample of " + std::to_string(draws) +
                        " solutions does not fit in memory: draw smaller ones, with other seeds");
  }
  std::vector<Solution> drawn = Ranking(solutions).draw(draws, seed);
  for (Solution& each : drawn) each = solutions.filled(each);
  return drawn;
}

std::optional<Solution> uniform_solution(const Board& board, std::uint64_t seed,
                                         const Options& options) {
  std::vector<Solution> drawn = sample_solutions(board, 1, seed, options);
  return drawn.empty() ? std::nullopt : std::optional(std::move(drawn[0]));
}

}  // namespace nqueens
