// Checks random entries of the tables while a count runs.
//
// The tests and the self-check can only afford small boards, and a large total has nothing to be
// compared with. So a worker keeps recounting entries by plain backtracking, straight from their
// definition, just before they are multiplied. That covers the kernels, folding and sharing at the
// true size, on the machine in use.
#pragma once

#include <random>
#include <span>
#include <stop_token>

#include "core/join/tables.hpp"
#include "core/join/task_sum.hpp"
#include "core/stopwatch.hpp"

namespace nqueens::join {

// One colour's table for one term, with the column sets that its rows and columns stand for.
struct TermTable {
  Tables entries;
  std::span<const ColumnSet> rows;
};

class SpotCheck {
 public:
  static constexpr double usual_share = 0.008;

  // `share` is the most of the worker's time that checks may take.
  explicit SpotCheck(double share);

  // Time counts from here, so that a worker earns no checks while it is idle.
  void begin_part() { since_earning_ = {}; }

  // Which of a round's terms to check.
  [[nodiscard]] std::size_t draw(std::size_t terms) { return random_() % terms; }

  // Spends the time that has been earned. Throws VerificationError if an entry is wrong.
  void check(const Sum& sum, const Round& round, LineSet a, const std::array<TermTable, 2>& tables,
             const std::stop_token& stop);

 private:
  double share_;
  std::minstd_rand random_;
  Stopwatch since_earning_;
  double earned_ = 0;          // seconds
  double seconds_needed_ = 0;  // before the next check starts
};

}  // namespace nqueens::join
