// The two ways to attempt a puzzle with many empty rows. Each gives up when its patience runs out.
#pragma once

#include <cstdint>
#include <stop_token>

#include "core/puzzle/free_squares.hpp"
#include "core/puzzle/verdict.hpp"
#include "core/solve/random.hpp"
#include "core/stop.hpp"

namespace nqueens {

// An attempt's budget, counted in squares looked at so that it is the same on every machine.
class Patience {
 public:
  // The stop token must outlive it.
  Patience(std::uint64_t looks, const std::stop_token& stop)
      : allowance_(looks), limit_(looks), stop_(stop) {}

  void spend(std::uint64_t looks) { spent_ += looks; }

  // After progress, grants the whole allowance again.
  void renew() { limit_ = spent_ + allowance_; }

  // Throws Cancelled.
  [[nodiscard]] bool lasts() const {
    throw_if_stopped(stop_);
    return spent_ < limit_;
  }

 private:
  std::uint64_t allowance_;
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
  const std::stop_token& stop_;
};

// Local search. It is fast on an open board of any size, but all that it can prove is that a row or
// column has no free square.
Finding attempt_by_eviction(const Remainder& remainder, SeededRandom random, Patience patience);

// Backtracking, which with enough patience settles any puzzle. `by_line` covers all four families.
Finding attempt_by_backtracking(const Remainder& remainder, const FreeSquares& free,
                                const SquaresByLine& by_line, SeededRandom random,
                                Patience patience);

}  // namespace nqueens
