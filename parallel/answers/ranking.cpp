// The solutions whose first rows agree are neighbours in the list. So counting those that have the
// next queen in the left half of its choices says in which half the wanted one lies, and a few such
// counts settle a row.
#include "parallel/answers/ranking.hpp"

#include <bit>
#include <stdexcept>
#include <utility>

#include "core/bits.hpp"
#include "core/solve/random.hpp"
#include "nqueens/answers.hpp"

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
  explicit Ranking(SolutionSet& solutions)
      : solutions_(solutions), progress_(solutions.options(), AnswerProgress::Pace::unknown) {}

  std::optional<GridChoices> at(Count index) { return finished(find_from_the_start(index)); }

  std::optional<GridChoices> draw(std::uint64_t seed) {
    const Count total = count(solutions_.whole());
    if (total == 0) return finished(std::nullopt);
    return finished(find_among_all(random_count_below(total, SeededRandom(seed)), total));
  }

 private:
  std::optional<GridChoices> finished(std::optional<GridChoices> choices) {
    progress_.finish();
    return choices;
  }

  // How many counts are to come is not known, so each is given a share of what is left.
  Count count(const Grid& part) {
    progress_.cover(progress_.reported(), progress_.reported() + (1 - progress_.reported()) / 4);
    return solutions_.count(part, progress_);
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
  AnswerProgress progress_;
};

void list_classes_from(SolutionSet& solutions, Count skip, const BatchEncoder& encode,
                       const BatchConsumer& consume) {
  AnswerProgress progress(solutions.options(), AnswerProgress::Pace::steady);
  Count left = skip;
  solutions.list(solutions.whole(), true, encode, [&](const auto& batch, const std::string& text) {
    if (left == 0) return consume(batch, text);
    if (left >= batch.size) {
      left -= batch.size;
      progress.reach(1 - to_double(left) / to_double(skip));
      return true;
    }
    const std::size_t dropped = std::exchange(left, 0).low();
    const dfs::Batch rest{batch.n,
                          batch.size - dropped,
                          {batch.columns.begin() + dropped * batch.n, batch.columns.end()}};
    return consume(rest, encode ? encode(rest) : "");
  });
}

}  // namespace

void list_from(SolutionSet& solutions, Count skip, bool unique, const BatchEncoder& encode,
               const BatchConsumer& consume) {
  if (skip == 0) {
    solutions.list(solutions.whole(), unique, encode, consume);
    return;
  }
  if (unique) return list_classes_from(solutions, skip, encode, consume);
  const std::optional<GridChoices> before = Ranking(solutions).at(skip - 1);
  for (int row = solutions.whole().size() - 1; before && row >= 0; --row) {
    if (!solutions.list(part_after(solutions.whole(), *before, row), false, encode, consume)) break;
  }
}

std::uint64_t for_each_solution_from(const Board& board, Count skip, const Visitor& visit,
                                     const Options& options) {
  if (!visit) throw std::invalid_argument("the visitor must not be empty");
  SolutionSet solutions(board, options);
  std::uint64_t visited = 0;
  Solution solution;
  list_from(solutions, skip, false, {}, [&](const dfs::Batch& batch, const std::string& /*text*/) {
    bool wants_more = true;
    for (std::size_t i = 0; i < batch.size && wants_more; ++i, ++visited) {
      throw_if_stopped(options.stop);
      solution.assign(batch[i].begin(), batch[i].end());
      wants_more = visit(solution);
    }
    return wants_more;
  });
  return visited;
}

std::optional<Solution> solution_at(const Board& board, Count index, const Options& options) {
  SolutionSet solutions(board, options);
  const std::optional<GridChoices> choices = Ranking(solutions).at(index);
  return choices ? std::optional(solutions.filled(*choices)) : std::nullopt;
}

std::optional<Solution> uniform_solution(const Board& board, std::uint64_t seed,
                                         const Options& options) {
  SolutionSet solutions(board, options);
  const std::optional<GridChoices> choices = Ranking(solutions).draw(seed);
  return choices ? std::optional(solutions.filled(*choices)) : std::nullopt;
}

}  // namespace nqueens
