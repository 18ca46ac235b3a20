#include "parallel/answers/listing.hpp"

#include <bit>
#include <optional>
#include <vector>

#include "parallel/run/loop.hpp"
#include "parallel/run/threads.hpp"

namespace nqueens {
namespace {

constexpr int largest_size_without_threads = 9;

struct Encoded {
  Batch batch;
  std::string text;
};

// The first solution of a class is no later than its mirror image.
Problem starting_on_the_left(Problem problem) {
  problem.allowed[0] &= low_bits((problem.n + 1) / 2);
  return problem;
}

}  // namespace

void list_in_order(const Problem& problem, bool unique, const BatchEncoder& encode,
                   const BatchConsumer& consume, Call& call) {
  const dfs::Tree tree(unique ? starting_on_the_left(problem) : problem);
  dfs::HeadSequence heads(tree);
  const Simd simd = call.simd();
  const int requested = call.options().threads;
  const bool tiny = requested == 0 && problem.n <= largest_size_without_threads;
  const int threads = tiny ? 1 : usable_threads(requested, call.notices());
  TaskLoop loop(threads, call.stop(), call.notices());
  std::vector<std::optional<dfs::BatchSearch>> searches(threads);
  bool consumer_is_done = false;

  const auto next_head = [&] { return heads.next(loop.stop()); };
  const auto search_below = [&](const dfs::Head& head, int thread) {
    std::optional<dfs::BatchSearch>& search = searches[thread];
    if (!search) search.emplace(tree, simd);
    Encoded found{search->solutions(head, unique, loop.stop()), {}};
    if (encode && found.batch.size > 0) found.text = encode(found.batch);
    return found;
  };
  const auto deliver = [&](const Encoded& found) {
    if (found.batch.size == 0 || consume(found.batch, found.text)) return;
    consumer_is_done = true;
    loop.halt();
  };
  const bool is_whole = loop.run(TaskLoop::Delivery::in_order, next_head, search_below, deliver);
  if (!is_whole && !consumer_is_done) throw Cancelled();
}

// As if the free squares of a row each led to the same amount of work.
double fraction_before(std::span<const int> solution, const Problem& problem, bool unique) {
  const dfs::Tree tree(unique ? starting_on_the_left(problem) : problem);
  double fraction = 0;
  double share = 1;
  dfs::Node node;
  for (const int column : solution) {
    const std::uint32_t choices = tree.choices(node);
    share /= std::popcount(choices);
    fraction += share * std::popcount(choices & low_bits(column));
    node = node.child(column);
  }
  return fraction;
}

}  // namespace nqueens
