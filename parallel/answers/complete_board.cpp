#include "core/puzzle/completion.hpp"
#include "nqueens/answers.hpp"
#include "parallel/answers/answer_progress.hpp"
#include "parallel/run/threads.hpp"

namespace nqueens {

std::optional<Solution> complete_board(const Board& board, std::optional<std::uint64_t> seed,
                                       const Options& options) {
  validate_answer_options(options);
  AnswerProgress progress(options, AnswerProgress::Pace::unknown);
  NoticeSink notice = options.notice;  // only the first of many spells on the threads is to speak
  const auto run = [&](int threads, const SolveSettings::Body& body) {
    if (run_on_threads(threads, body, notice) < threads) notice = {};
  };
  std::optional<Solution> solution =
      complete(board, {.seed = seed,
                       .stop = options.stop,
                       .threads = usable_threads(options.threads, options.notice),
                       .run = run,
                       .alive = [&](double share) { progress.reach(share); }});
  progress.finish();
  return solution;
}

}  // namespace nqueens
