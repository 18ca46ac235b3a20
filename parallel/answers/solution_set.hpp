// A board's solutions, for answers that count or list parts of them. A part is the board's grid
// with fewer squares allowed. Up to n = 32 the grid is the whole board. Above that it is what the
// fixed queens leave.
#pragma once

#include <span>

#include "core/puzzle/grid.hpp"
#include "parallel/answers/listing.hpp"
#include "parallel/run/runner.hpp"

namespace nqueens {

class SolutionSet {
 public:
  // Both must outlive it. Throws std::invalid_argument for a board that is too large.
  SolutionSet(const Board& board, Call& call);

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] Call& call() const { return call_; }

  // Without the squares that matching rules out.
  [[nodiscard]] const Grid& whole() const { return whole_; }

  // Takes the call's progress as far as `until`.
  Count count(const Grid& part, Stage stage, double until);

  // Roughly, on one core.
  [[nodiscard]] double seconds_to_count(const Grid& part) const;

  // As list_in_order, in whole boards. Returns false if the consumer ended it.
  bool list(const Grid& part, bool unique, const BatchEncoder& encode,
            const BatchConsumer& consume);

  // The same with the grid's column for each of its rows, in place of whole boards.
  bool list_choices(const Grid& part, const BatchConsumer& consume);

  [[nodiscard]] Solution filled(std::span<const int> choices) const;

  // Roughly how much of a listing lies before this solution, from 0 to 1.
  [[nodiscard]] double fraction_before(std::span<const int> solution, bool unique) const;

 private:
  const Board& board_;
  Call& call_;
  Grid whole_;
};

}  // namespace nqueens
