// The two ways to attempt a puzzle with many empty rows. Each gives up when its patience runs out.
#pragma once

#include <cstdint>
#include <functional>

#include "core/puzzle/free_squares.hpp"
#include "core/puzzle/verdict.hpp"
#include "core/solve/random.hpp"

namespace nqueens {

struct Finding {
  Verdict verdict = Verdict::open;
  Solution solution = {};
};

// Counts the squares that an attempt looks at.
class Patience {
 public:
  // `is_wanted` is asked now and then whether the attempt should go on.
  Patience(std::uint64_t looks, const std::function<bool()>& is_wanted)
      : allowance_(looks), limit_(looks), is_wanted_(is_wanted) {}

  void spend(std::uint64_t looks) { spent_ += looks; }

  // After progress, grants the whole allowance again.
  void renew() { limit_ = spent_ + allowance_; }

  bool lasts() {
    constexpr std::uint64_t looks_between_questions = 1 << 14;
    if (spent_ >= next_question_) {
      if (!is_wanted_()) return false;
      next_question_ = spent_ + looks_between_questions;
    }
    return spent_ < limit_;
  }

 private:
  std::uint64_t allowance_;
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
  std::uint64_t next_question_ = 0;
  const std::function<bool()>& is_wanted_;
};

// Local search. It is fast on an open board of any size, but all that it can prove is that a row or
// column has no free square.
Finding attempt_by_eviction(const Remainder& remainder, SeededRandom random, Patience patience);

// Backtracking, which with enough patience settles any puzzle. `by_line` covers all four families.
Finding attempt_by_backtracking(const Remainder& remainder, const FreeSquares& free,
                                const SquaresByLine& by_line, SeededRandom random,
                                Patience patience);

}  // namespace nqueens
