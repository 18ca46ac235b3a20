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

using GridChoices = std::vector<int>;

std::uint64_t leftmost_squares(std::uint64_t squares, int count) {
  std::uint64_t rest = squares;
  for (; count > 0; --count) rest &= rest - 1;
  return squares ^ rest;
}

// The part that agrees with a solution above `row`, and lies to the right of it in that row.
Grid part_after(Grid grid, const GridChoices& choices, int row) {
  for (int above = 0; above < row; ++above) grid.place({above, choices[above]});
  grid.allowed[row] &= ~low_bits<std::uint64_t>(choices[row] + 1);
  return grid;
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

// A solution that is wanted for its place in the list of some part.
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
  // It takes the call's progress as far as `until`.
  explicit Ranking(SolutionSet& solutions, double until = 1)
      : solutions_(solutions), progress_(solutions.call().progress()), until_(until) {
    progress_.begin(Stage::searching, 0);
  }

  std::optional<GridChoices> at(Count index) {
    std::optional<GridChoices> choices = find_from_the_start(index);
    finish();
    return choices;
  }

  // None if there is no solution.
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

  // How many counts are to come is not known, so each is given a share of what is left.
  Count count(const Grid& part) {
    const double share = (until_ - progress_.fraction()) / 4;
    return solutions_.count(part, Stage::searching, std::min(progress_.fraction() + share, 0.999));
  }

  // Counting from the top would never end on a board of 30, even to skip ten. So this passes over
  // larger and larger parts that follow the first solution, until one holds the wanted one.
  std::optional<GridChoices> find_from_the_start(Count index) {
    std::optional<GridChoices> first;
    solutions_.list_choices(solutions_.whole(), [&](const Batch& batch, const std::string&) {
      first.emplace(batch[0].begin(), batch[0].end());
      return false;
    });
    if (!first || index == 0) return first;
    Count left = index - 1;
    for (int row = solutions_.whole().size() - 1; row >= 0; --row) {
      if (row == 0 && solutions_.board().is_plain()) {
        // With its symmetry, the whole board costs no more than one column of this row.
        const Count total = count(solutions_.whole());
        if (index >= total) return std::nullopt;
        return find_among_all({index}, total)[0];
      }
      Grid part = part_after(solutions_.whole(), *first, row);
      std::uint64_t rest = part.allowed[row];
      for (int width = 1; rest != 0; width *= 2) {
        rest ^= part.allowed[row] = leftmost_squares(rest, width);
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

  // A mirror reverses the order, so on a plain board the second half of the list is known from the
  // first, which starts on the left.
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

  // Halving costs each pick about one count of `half` in the end. The choice changes only the time.
  [[nodiscard]] bool is_listing_quicker(std::span<const Pick> picks, const Grid& half) const {
    constexpr double seconds_to_list_one = 2e-7;
    constexpr double seconds_to_plan = 1e-3;
    const double for_each_pick =
        to_double(picks.back().index) * seconds_to_list_one / static_cast<double>(picks.size());
    return for_each_pick <= seconds_to_plan || for_each_pick <= solutions_.seconds_to_count(half);
  }

  // Takes the progress over this share of what is left of it.
  void pick_from_list(const Grid& part, std::span<const Pick> picks, double share) {
    const double end = progress_.fraction() + share * (until_ - progress_.fraction());
    progress_.begin(Stage::searching, std::min(end, 0.999));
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

// Passes on the part of a listing that the job wants, and reports how far it has come.
class Window {
 public:
  // The first `drop` solutions that it is offered are left out.
  Window(SolutionSet& solutions, const ListJob& job, Count drop, const BatchEncoder& encode,
         const BatchConsumer& consume)
      : solutions_(solutions), job_(job), drop_(drop), encode_(encode), consume_(consume) {
    solutions.call().progress().begin(Stage::listing);
  }

  // Returns false once no more is wanted.
  bool list(const Grid& part) {
    const auto offer = [this](const Batch& batch, const std::string& text) {
      return take(batch, text);
    };
    return solutions_.list(part, job_.unique, encode_, offer);
  }

 private:
  bool take(const Batch& batch, const std::string& text) {
    const auto first = static_cast<std::size_t>(std::min<Count>(drop_, batch.size));
    const std::size_t size = std::min<std::uint64_t>(batch.size - first, job_.limit - listed_);
    drop_ -= first;
    listed_ += size;
    if (size == batch.size) {
      if (!consume_(batch, text)) return false;
    } else if (size > 0) {
      const auto start = batch.columns.begin() + first * batch.n;
      const Batch wanted{batch.n, size, {start, start + size * batch.n}};
      if (!consume_(wanted, encode_ ? encode_(wanted) : "")) return false;
    }
    report(batch[batch.size - 1]);
    return listed_ < job_.limit;
  }

  void report(std::span<const int> latest) {
    Reporter& progress = solutions_.call().progress();
    if (!progress.is_watched() || listed_ == job_.limit) return;
    const double passed = job_.unique ? to_double(job_.skip - drop_) : 0;
    const double wanted = job_.unique ? to_double(job_.skip) : 0;
    const double by_number =
        (passed + static_cast<double>(listed_)) / (wanted + static_cast<double>(job_.limit));
    progress.reach(std::max(solutions_.fraction_before(latest, job_.unique), by_number));
  }

  SolutionSet& solutions_;
  const ListJob& job_;
  Count drop_;
  const BatchEncoder& encode_;
  const BatchConsumer& consume_;
  std::uint64_t listed_ = 0;
};

}  // namespace

void for_each_batch(const Board& board, const ListJob& job, const BatchEncoder& encode,
                    const BatchConsumer& consume, const Options& options) {
  if (!consume) throw std::invalid_argument("the consumer must not be empty");
  if (job.unique && !board.is_plain()) {
    throw std::invalid_argument(
        "classes need a plain board: fixed queens and blocked squares break its symmetry");
  }
  Call call(options, board.size());
  SolutionSet solutions(board, call);
  if (job.limit == 0) return;
  if (job.skip == 0 || job.unique) {
    // Classes cannot be counted in parts, so those to skip are listed and dropped.
    Window(solutions, job, job.skip, encode, consume).list(solutions.whole());
  } else if (const auto before = Ranking(solutions, 0.5).at(job.skip - 1)) {
    Window window(solutions, job, 0, encode, consume);
    for (int row = solutions.whole().size() - 1; row >= 0; --row) {
      if (!window.list(part_after(solutions.whole(), *before, row))) break;
    }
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
