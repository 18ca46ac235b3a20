// A board's solutions, for answers that count or list parts of them. A part is the board's grid
// with fewer squares allowed. Up to n = 32 the grid is the whole board and the engines do the work.
// Above that it is what the fixed queens leave.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>

#include "core/puzzle/remainder.hpp"
#include "parallel/answers/answer_progress.hpp"
#include "parallel/answers/listing.hpp"

namespace nqueens {

// Throws std::invalid_argument, naming the limit, unless the board can be counted and listed.
void require_countable(const Board& board);

class SolutionSet {
 public:
  // Both must outlive it. Throws std::invalid_argument for a board or options that it cannot use.
  SolutionSet(const Board& board, const Options& options, Simd simd = Simd::best());

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const Grid& whole() const { return whole_; }
  [[nodiscard]] int threads_for_remainder() const { return threads_; }

  Count count(const Grid& part, AnswerProgress& progress);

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
  NoticeSink each_notice_once();

  const Board& board_;
  const Options& options_;
  Simd simd_;
  std::optional<Remainder> remainder_;  // only above n = 32
  Grid whole_;
  int threads_ = 1;  // for a remainder
  std::set<std::string> notices_;
};

}  // namespace nqueens
