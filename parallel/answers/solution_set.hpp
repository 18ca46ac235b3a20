// A board's solutions, for answers that count or list parts of them. A part is the board's grid
// with fewer squares allowed. Up to n = 32 the grid is the whole board and the engines do the work.
// Above that it is what the fixed queens leave.
#pragma once

#include <optional>
#include <span>

#include "core/puzzle/remainder.hpp"
#include "parallel/answers/listing.hpp"
#include "parallel/run/runner.hpp"

namespace nqueens {

// Throws std::invalid_argument, naming the limit, unless the board can be counted and listed.
void require_countable(const Board& board);

class SolutionSet {
 public:
  // Both must outlive it. Throws std::invalid_argument for a board that is too large.
  SolutionSet(const Board& board, Call& call);

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] Call& call() const { return call_; }
  [[nodiscard]] const Grid& whole() const { return whole_; }
  [[nodiscard]] int threads_for_remainder() const { return threads_; }

  // Takes the call's progress as far as `until`.
  Count count(const Grid& part, Stage stage, double until);

  // As list_in_order, in whole boards. Returns false if the consumer ended it.
  bool list(const Grid& part, bool unique, const BatchEncoder& encode,
            const BatchConsumer& consume);

  // The grid's column for each of its rows in the first solution, if there is one.
  std::optional<std::vector<int>> first_choices();

  [[nodiscard]] Solution filled(std::span<const int> choices) const;

  // Roughly how much of a listing lies before this solution, from 0 to 1.
  [[nodiscard]] double fraction_before(std::span<const int> solution, bool unique) const;

 private:
  [[nodiscard]] std::vector<int> choices_of(std::span<const int> solution) const;

  const Board& board_;
  Call& call_;
  std::optional<Remainder> remainder_;  // only above n = 32
  Grid whole_;
  int threads_ = 1;  // for a remainder
};

}  // namespace nqueens
