#include "core/puzzle/completion.hpp"

#include <utility>

#include "nqueens/solve.hpp"

namespace nqueens {

std::unique_ptr<Completion> start_completion(const Board& board,
                                             const CompletionSettings& settings) {
  // A whole board has no gaps, which makes its tree quicker to build and to walk.
  if (board.size() <= Grid::max_size) {
    return complete_few_rows(board, Grid::of_whole(board), settings.seed);
  }
  Remainder remainder(board);
  if (remainder.has_clash() || remainder.size() > Grid::max_size) {
    return complete_many_rows(std::move(remainder), settings);
  }
  return complete_few_rows(board, Grid::of(remainder), settings.seed);
}

std::optional<Solution> complete(const Board& board, const CompletionSettings& settings,
                                 const std::stop_token& stop) {
  const std::unique_ptr<Completion> completion = start_completion(board, settings);
  do {
    for (TaskId task = 0; task < completion->task_count(); ++task) {
      throw_if_stopped(stop);
      Finding found = completion->run(task, stop);
      if (found.verdict == Verdict::solved) return std::move(found.solution);
      if (found.verdict == Verdict::impossible) return std::nullopt;
    }
  } while (completion->next_round(stop));
  return std::nullopt;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): stop tokens are passed by value in the API
std::optional<Solution> find_solution(const Board& board, std::stop_token stop) {
  return complete(board, {}, stop);
}

}  // namespace nqueens
