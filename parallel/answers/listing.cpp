#include "parallel/answers/listing.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/puzzle/ordered.hpp"
#include "parallel/run/loop.hpp"

namespace nqueens {
namespace {

struct Encoded {
  Batch batch;
  std::string text;
  std::optional<Grid> crowded_head = {};  // set instead if the head has too many solutions
};

// The first solution of a class cannot come after its mirror image, so it starts in the left half.
Problem starting_on_the_left(Problem problem) {
  problem.allowed[0] &= low_bits((problem.n + 1) / 2);
  return problem;
}

// With few open rows, the list ends before a second thread could start. So it gets one thread,
// unless the caller asked for a number of threads and this is a whole board.
int threads_for_listing(const Problem& problem, Call& call) {
  constexpr int most_rows_for_one_thread = 10;
  const int requested = call.options().threads;
  const auto open_rows = std::ranges::count_if(problem.allowed, has_several);
  const bool is_part = open_rows < problem.size();
  if (open_rows <= most_rows_for_one_thread && (requested == 0 || is_part)) return 1;
  return call.threads();
}

}  // namespace

bool list_in_order(const Problem& problem, bool unique, const BatchEncoder& encode,
                   const BatchConsumer& consume, Call& call) {
  throw_if_stopped(call.stop());
  if (Grid::of(problem).has_dead_row()) return true;
  Heads heads(unique ? starting_on_the_left(problem) : problem, call.stop());
  const Simd simd = call.simd();
  const int threads = threads_for_listing(problem, call);
  TaskLoop loop(threads, call.stop(), call.notices());
  std::vector<std::optional<HeadSearch>> searches(threads);
  bool wants_more = true;

  const auto encoded = [&](Batch batch) {
    batch.columns.resize(batch.size * batch.n);  // `unique` leaves rejected solutions at the end
    std::string text = encode && batch.size > 0 ? encode(batch) : "";
    return Encoded{std::move(batch), std::move(text)};
  };
  const auto next_head = [&] { return heads.next(loop.stop()); };
  const auto search_below = [&](const Head& head, int thread) {
    std::optional<HeadSearch>& search = searches[thread];
    if (!search) search.emplace(heads, simd);
    std::optional<Batch> batch = search->solutions(head, unique, loop.stop());
    return batch ? encoded(std::move(*batch)) : Encoded{{}, {}, std::get<Grid>(head)};
  };
  const auto pass_on = [&](const Encoded& found) {
    if (found.batch.size > 0) wants_more = consume(found.batch, found.text);
    if (!wants_more) loop.halt();
  };
  const auto deliver = [&](const Encoded& found) {
    if (!found.crowded_head) return pass_on(found);
    // Later heads are already being searched, so the parts of this one cannot be queued before
    // them. This thread lists those parts itself.
    OrderedBatches parts(found.crowded_head->problem(problem.n), simd, loop.stop());
    for (std::optional<Batch> batch; wants_more && (batch = parts.next(unique, loop.stop()));) {
      pass_on(encoded(std::move(*batch)));
    }
  };
  const bool is_whole = loop.run(TaskLoop::Delivery::in_order, next_head, search_below, deliver);
  if (!is_whole && wants_more) throw Cancelled();
  return wants_more;
}

}  // namespace nqueens
