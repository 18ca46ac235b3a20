// One search tree for many threads, with a result that does not depend on their number or timing.
//
// Threads that steal work from each other would find whichever solution came first. Here the tree
// is cut into a fixed number of parts, and in a round each part takes the same number of steps. The
// first part that is solved in the earliest round wins. Between rounds, the largest parts are split
// to replace those that have run out.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/puzzle/grid_search.hpp"

namespace nqueens {

class SplitSearch {
 public:
  // Rounds start short, for a search that is soon over, and grow to be worth many threads.
  SplitSearch(const GridSearch& whole, std::uint64_t seed, int steps_at_first = 1 << 10);

  // From any number of threads at once. Takes a few milliseconds at most, and returns false if the
  // round has no part left to take.
  bool advance_a_part();

  // Between spells of that, from one thread. If the round is over, judges it and starts the next.
  Verdict take_stock();

  [[nodiscard]] const std::vector<int>& choices() const { return choices_; }
  [[nodiscard]] double share_done() const { return share_done_; }

 private:
  // Aligned so that the threads do not write to one cache line.
  struct alignas(128) Part {
    GridSearch search;
    SeededRandom random;
    Verdict verdict = Verdict::open;
  };

  void pool_lessons();
  void refill();

  SeededRandom seeds_;
  std::vector<Part> parts_;
  GridSearch::Lessons lessons_;  // those with which every part began the round
  int steps_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> any_solved_ = false;
  std::vector<int> choices_;
  double share_done_ = 0;
};

}  // namespace nqueens
