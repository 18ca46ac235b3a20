#include <algorithm>

#include "core/puzzle/completion.hpp"
#include "nqueens/answers.hpp"
#include "nqueens/room.hpp"
#include "parallel/run/call.hpp"
#include "parallel/run/loop.hpp"

namespace nqueens {
namespace {

int threads_for_round(const Completion& completion, int threads, const Options& options) {
  const std::uint64_t of_use = std::min<std::uint64_t>(threads, completion.task_count());
  const std::uint64_t bytes_each = completion.bytes_per_task();
  if (of_use == 1 || bytes_each == 0) return static_cast<int>(of_use);
  const std::uint64_t that_fit =
      (options.memory != 0 ? options.memory : usable_memory()) / bytes_each;
  return static_cast<int>(std::clamp<std::uint64_t>(that_fit, 1, of_use));
}

// The findings are taken in the order of their tasks. So the first task that settles the puzzle
// decides, and the result does not depend on the number of threads.
Finding run_round(Completion& completion, int threads, Call& call) {
  const double share_done = completion.share_done();
  TaskLoop loop(threads, call.stop(), call.notices());
  TaskId started = 0;
  Finding first;
  const auto next = [&] {
    return started < completion.task_count() ? std::optional(started++) : std::nullopt;
  };
  const auto work = [&](TaskId task, int /*thread*/) { return completion.run(task, loop.stop()); };
  const auto take = [&](const Finding& found) {
    if (found.verdict == Verdict::open) return call.progress().reach(share_done);
    first = found;
    loop.halt();
  };
  const bool is_whole = loop.run(TaskLoop::Delivery::in_order, next, work, take);
  if (!is_whole && first.verdict == Verdict::open) throw Cancelled();
  return first;
}

}  // namespace

std::optional<Solution> complete_board(const Board& board, std::optional<std::uint64_t> seed,
                                       const Options& options) {
  Call call(options, board.size());
  call.refuse_checkpoint();
  call.progress().begin(Stage::searching);
  const int threads = call.threads();
  const auto completion = start_completion(board, {.seed = seed.value_or(0)});
  Finding found;
  do {
    found = run_round(*completion, threads_for_round(*completion, threads, options), call);
  } while (found.verdict == Verdict::open && completion->next_round(options.stop));
  call.progress().finish();
  if (found.verdict != Verdict::solved) return std::nullopt;
  return std::move(found.solution);
}

}  // namespace nqueens
