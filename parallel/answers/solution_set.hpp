// A board's solutions, for answers that count or list parts of them. A part is the board's grid
// with fewer squares allowed. Up to n = 32 the grid is the whole board. Above that it is what the
// fixed queens leave.
#pragma once

#include <span>
#include <vector>

#include "core/puzzle/grid.hpp"
#include "parallel/answers/listing.hpp"
#include "parallel/run/runner.hpp"

namespace nqueens {

// Whether the columns are a solution that keeps the fixed queens and avoids the blocked squares.
bool solves_board(std::span<const int> columns, const Board& board);

// A solution on the grid: for each of the grid's rows, the grid's column that holds its queen.
using GridChoices = std::vector<int>;

class SolutionSet {
 public:
  // Both must outlive it. Throws std::invalid_argument for a board that is too large.
  SolutionSet(const Board& board, Call& call);

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] Call& call() const { return call_; }

  // The board's grid, without the squares that matching proves no solution to use.
  [[nodiscard]] const Grid& whole() const { return whole_; }

  // Moves the call's progress up to the fraction `until`.
  Count count(const Grid& part, Stage stage, double until);

  // A rough estimate, for one core.
  [[nodiscard]] double seconds_to_count(const Grid& part) const;

  // As list_in_order, in whole boards. Returns false if the consumer ended it.
  bool list(const Grid& part, bool unique, const BatchEncoder& encode,
            const BatchConsumer& consume);

  // As `list`, but each solution in a batch is its GridChoices.
  bool list_choices(const Grid& part, const BatchConsumer& consume);

  // From the grid's choices to a solution of the board, and back.
  [[nodiscard]] Solution filled(std::span<const int> choices) const;
  [[nodiscard]] GridChoices choices_of(std::span<const int> solution) const;

  // Roughly how much of a listing lies before this solution, from 0 to 1.
  [[nodiscard]] double fraction_before(std::span<const int> solution, bool unique) const;

 private:
  const Board& board_;
  Call& call_;
  Grid whole_;
};

}  // namespace nqueens
