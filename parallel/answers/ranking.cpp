// The solutions whose first rows agree are neighbours in the list. So counting those that have the
// next queen in the left half of its choices says in which half the wanted one lies, and a few such
// counts settle a row.

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "core/bits.hpp"
#include "core/solve/random.hpp"
#include "nqueens/answers.hpp"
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
Count random_count_below(Count bound, SeededRandom random) {
  const auto high_mask = low_bits<std::uint64_t>(static_cast<int>(std::bit_width(bound.high())));
  const auto low_mask =
      low_bits<std::uint64_t>(high_mask != 0 ? 64 : static_cast<int>(std::bit_width(bound.low())));
  for (;;) {
    const std::uint64_t high = random.next() & high_mask;
    if (const Count drawn(high, random.next() & low_mask); drawn < bound) return drawn;
  }
}

class Ranking {
 public:
  // It takes the call's progress as far as `until`.
  explicit Ranking(SolutionSet& solutions, double until = 1)
      : solutions_(solutions), progress_(solutions.call().progress()), until_(until) {
    progress_.begin(Stage::searching, 0);
  }

  std::optional<GridChoices> at(Count index) { return finished(find_from_the_start(index)); }

  std::optional<GridChoices> draw(std::uint64_t seed) {
    const Count total = count(solutions_.whole());
    if (total == 0) return finished(std::nullopt);
    return finished(find_among_all(random_count_below(total, SeededRandom(seed)), total));
  }

 private:
  std::optional<GridChoices> finished(std::optional<GridChoices> choices) {
    progress_.begin(Stage::searching, until_);
    progress_.reach(1);
    return choices;
  }

  // How many counts are to come is not known, so each is given a share of what is left.
  Count count(const Grid& part) {
    const double share = (until_ - progress_.fraction()) / 4;
    return solutions_.count(part, Stage::searching, std::min(progress_.fraction() + share, 0.999));
  }

  // Counting from the top would never end on a board of 30, even to skip ten. So this passes over
  // larger and larger parts that follow the first solution, until one holds the wanted one.
  std::optional<GridChoices> find_from_the_start(Count index) {
    std::optional<GridChoices> first = solutions_.first_choices();
    if (!first || index == 0) return first;
    Count left = index - 1;
    for (int row = solutions_.whole().size() - 1; row >= 0; --row) {
      if (row == 0 && solutions_.board().is_plain()) {
        // With its symmetry, the whole board costs no more than one column of this row.
        const Count total = count(solutions_.whole());
        if (index >= total) return std::nullopt;
        return find_among_all(index, total);
      }
      Grid part = part_after(solutions_.whole(), *first, row);
      std::uint64_t rest = part.allowed[row];
      for (int width = 1; rest != 0; width *= 2) {
        rest ^= part.allowed[row] = leftmost_squares(rest, width);
        const Count inside = count(part);
        if (left < inside) return find_in(part, left);
        left -= inside;
      }
    }
    return std::nullopt;
  }

  // A mirror reverses the order, so on a plain board the second half of the list is known from the
  // first, which starts on the left.
  GridChoices find_among_all(Count index, Count total) {
    Grid part = solutions_.whole();
    const int n = part.size();
    if (n == 0 || !solutions_.board().is_plain()) return find_in(part, index);
    part.allowed[0] &= low_bits((n + 1) / 2);
    const Count from_the_end = total - 1 - index;
    if (index <= from_the_end) return find_in(part, index);
    GridChoices choices = find_in(part, from_the_end);
    for (int& column : choices) column = n - 1 - column;
    return choices;
  }

  // The part must have more than `index` solutions.
  GridChoices find_in(Grid part, Count index) {
    GridChoices choices;
    for (int row = 0; row < part.size(); ++row) {
      std::uint64_t& squares = part.allowed[row];
      while (std::popcount(squares) > 1) {
        const std::uint64_t all = squares;
        squares = leftmost_squares(all, std::popcount(all) / 2);
        if (const Count on_the_left = count(part); index >= on_the_left) {
          index -= on_the_left;
          squares ^= all;
        }
      }
      if (squares == 0) break;
      choices.push_back(std::countr_zero(squares));
      part.place({row, choices.back()});
    }
    if (std::ssize(choices) == part.size() && index == 0) return choices;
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

std::optional<Solution> uniform_solution(const Board& board, std::uint64_t seed,
                                         const Options& options) {
  Call call(options, board.size());
  call.refuse_checkpoint();
  SolutionSet solutions(board, call);
  const std::optional<GridChoices> choices = Ranking(solutions).draw(seed);
  return choices ? std::optional(solutions.filled(*choices)) : std::nullopt;
}

}  // namespace nqueens
