#include "core/puzzle/completion.hpp"
#include "nqueens/answers.hpp"
#include "parallel/run/call.hpp"
#include "parallel/run/threads.hpp"

namespace nqueens {

std::optional<Solution> complete_board(const Board& board, std::optional<std::uint64_t> seed,
                                       const Options& options) {
  Call call(options, board.size());
  call.refuse_checkpoint();
  Reporter& progress = call.progress();
  progress.begin(Stage::searching);
  const auto run = [&](int threads, const SolveSettings::Body& body) {
    run_on_threads(threads, body, call.notices());
  };
  std::optional<Solution> solution =
      complete(board, {.seed = seed,
                       .stop = options.stop,
                       .threads = usable_threads(options.threads, call.notices()),
                       .run = run,
                       .alive = [&](double share) { progress.reach(share); }});
  progress.finish();
  return solution;
}

}  // namespace nqueens
