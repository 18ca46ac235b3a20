#include "parallel/answers/listing.hpp"

#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <bit>
#include <exception>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <vector>

#include "core/plan.hpp"
#include "parallel/run/crew.hpp"
#include "parallel/run/threads.hpp"

namespace nqueens {
namespace {

constexpr int batches_per_thread = 8;  // in flight; enough to ride over one slow batch
constexpr int largest_size_without_threads = 9;

struct Encoded {
  dfs::Batch batch;
  std::string text;
};

// The three stages. Each catches its own errors and lets the pipeline run empty, because TBB's
// cancellation would leak the batches in flight.
class Listing {
 public:
  Listing(const Problem& problem, const ListSettings& settings, const BatchEncoder& encode,
          const BatchConsumer& consume, int threads)
      : tree_(problem),
        heads_(tree_),
        settings_(settings),
        encode_(encode),
        consume_(consume),
        searches_(threads) {}

  void halt() { halt_.request_stop(); }

  std::optional<dfs::Head> next_head() {
    std::optional<dfs::Head> head;
    guarded([&] { head = heads_.next(halt_.get_token()); });
    return head;
  }

  Encoded search(const dfs::Head& head, int thread) {
    Encoded found;
    guarded([&] {
      auto& search = searches_[thread];
      if (!search) search.emplace(tree_, settings_.simd);
      found.batch = search->solutions(head, settings_.unique, halt_.get_token());
      if (encode_ && found.batch.size > 0) found.text = encode_(found.batch);
    });
    return found;
  }

  void deliver(const Encoded& found) {
    guarded([&] {
      if (found.batch.size == 0 || consume_(found.batch, found.text)) return;
      consumer_is_done_ = true;
      halt();
    });
  }

  void finish() const {
    if (error_ && !consumer_is_done_) std::rethrow_exception(error_);
  }

 private:
  template <class Stage>
  void guarded(const Stage& stage) {
    try {
      throw_if_stopped(halt_.get_token());
      stage();
    } catch (...) {
      const std::scoped_lock lock(error_mutex_);
      if (!error_) error_ = std::current_exception();
      halt();
    }
  }

  dfs::Tree tree_;
  dfs::HeadSequence heads_;
  const ListSettings& settings_;
  const BatchEncoder& encode_;
  const BatchConsumer& consume_;
  std::vector<std::optional<dfs::BatchSearch>> searches_;
  std::stop_source halt_;
  std::mutex error_mutex_;
  std::exception_ptr error_;
  bool consumer_is_done_ = false;
};

void run_pipeline(Listing& listing, int threads, const NoticeSink& notice) {
  Crew crew(threads, notice);
  const std::size_t batches_in_flight = crew.size() * batches_per_thread;
  const auto next_head = [&](tbb::flow_control& flow) {
    crew.reinforce();
    const std::optional<dfs::Head> head = listing.next_head();
    if (!head) flow.stop();
    return head.value_or(dfs::Head{});
  };
  const auto search = [&](const dfs::Head& head) {
    return listing.search(head, tbb::this_task_arena::current_thread_index());
  };
  const auto deliver = [&](const Encoded& found) { listing.deliver(found); };
  crew.run([&] {
    using Mode = tbb::filter_mode;
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_pipeline(batches_in_flight,
                           tbb::make_filter<void, dfs::Head>(Mode::serial_in_order, next_head) &
                               tbb::make_filter<dfs::Head, Encoded>(Mode::parallel, search) &
                               tbb::make_filter<Encoded, void>(Mode::serial_in_order, deliver),
                           context);
  });
}

// The first solution of a class is no later than its mirror image.
Problem starting_on_the_left(Problem problem) {
  if (!problem.is_plain()) {
    throw std::invalid_argument(
        "classes need a plain board: fixed queens and blocked squares break its symmetry");
  }
  problem.allowed[0] &= low_bits((problem.n + 1) / 2);
  return problem;
}

}  // namespace

void list_in_order(const Problem& problem, const ListSettings& settings, const BatchEncoder& encode,
                   const BatchConsumer& consume) {
  const bool tiny = settings.threads == 0 && problem.n <= largest_size_without_threads;
  const int threads = tiny ? 1 : usable_threads(settings.threads, settings.notice);
  Listing listing(settings.unique ? starting_on_the_left(problem) : problem, settings, encode,
                  consume, threads);
  const std::stop_callback on_stop(settings.stop, [&] { listing.halt(); });
  if (threads > 1) {
    run_pipeline(listing, threads, settings.notice);
  } else {
    while (const auto head = listing.next_head()) listing.deliver(listing.search(*head, 0));
  }
  listing.finish();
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
