// Finishing a puzzle, in a way that any number of threads can share.
//
// Threads that raced each other would return whichever solution came first. Instead the search goes
// in rounds of numbered, independent tasks, each with a fixed amount of work. The answer comes from
// the lowest task that settles the puzzle, in the first round that has one. So it depends on the
// board and the seed alone.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>

#include "core/puzzle/grid.hpp"
#include "core/puzzle/verdict.hpp"
#include "core/tasks.hpp"

namespace nqueens {

struct CompletionSettings {
  std::uint64_t seed = 0;  // decides which completion is found

  // Where only local search is left, it gives up after looking at about this many squares.
  std::uint64_t most_looks = std::uint64_t{1} << 29;
};

class Completion {
 public:
  virtual ~Completion() = default;

  // The number of tasks in the present round, which is at least 1.
  [[nodiscard]] virtual TaskId task_count() const = 0;
  [[nodiscard]] virtual std::uint64_t bytes_per_task() const = 0;

  // Runs a task, once. Others of its round may run at the same time. The verdict is about the whole
  // puzzle. Throws Cancelled.
  virtual Finding run(TaskId task, const std::stop_token& stop) = 0;

  // For when every task has left the puzzle open. Returns false if it is now proved impossible.
  // Throws Cancelled, and GaveUp if no round is left.
  virtual bool next_round(const std::stop_token& stop) = 0;

  // The share of the search that has been ruled out, where that can be told.
  [[nodiscard]] virtual double share_done() const { return 0; }
};

// The board must outlive the result.
std::unique_ptr<Completion> start_completion(const Board& board,
                                             const CompletionSettings& settings);

// All the rounds on the caller's thread. Returns nothing if there is proved to be no completion.
std::optional<Solution> complete(const Board& board, const CompletionSettings& settings,
                                 const std::stop_token& stop = {});

// start_completion takes the first of these if the empty rows fit a Grid, and otherwise the second.
std::unique_ptr<Completion> complete_few_rows(const Board& board, Grid grid, std::uint64_t seed);
std::unique_ptr<Completion> complete_many_rows(Remainder remainder,
                                               const CompletionSettings& settings);

}  // namespace nqueens
