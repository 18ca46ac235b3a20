#include "parallel/answers/listing.hpp"

#include <doctest/doctest.h>
#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <set>
#include <stdexcept>
#include <thread>

#include "parallel/answers/solution_set.hpp"
#include "tests/support/boards.hpp"

using namespace nqueens;

namespace {

// Lets 8 threads really run, however few cores there are.
struct ManyThreads {
  tbb::global_control limit{tbb::global_control::max_allowed_parallelism, 8};
};

void list_problem(const Problem& problem, const Options& options, const BatchEncoder& encode,
                  const BatchConsumer& consume, bool unique = false) {
  Call call(options, problem.n);
  list_in_order(problem, unique, encode, consume, call);
}

std::vector<Solution> listed(const Problem& problem, const Options& options, bool unique = false) {
  std::vector<Solution> found;
  list_problem(
      problem, options, {},
      [&](const Batch& batch, const std::string&) {
        for (std::size_t i = 0; i < batch.size; ++i)
          found.emplace_back(batch[i].begin(), batch[i].end());
        return true;
      },
      unique);
  return found;
}

// Keeps each solution that is not a turned or mirrored image of an earlier one.
std::vector<Solution> first_of_each_class(const std::vector<Solution>& solutions) {
  std::set<Solution> seen;
  std::vector<Solution> firsts;
  for (Solution image : solutions) {
    if (seen.contains(image)) continue;
    firsts.push_back(image);
    for (int turn = 0; turn < 4; ++turn) {
      Solution transposed(image.size());
      for (int row = 0; row < std::ssize(image); ++row) transposed[image[row]] = row;
      image.assign(transposed.rbegin(), transposed.rend());
      seen.insert({transposed, image});
    }
  }
  return firsts;
}

bool keep_going(const Batch& /*batch*/, const std::string& /*text*/) { return true; }

}  // namespace

TEST_CASE_FIXTURE(ManyThreads, "listings equal the naive backtracker's, in order") {
  for (int n = 0; n <= 10; ++n) {
    CAPTURE(n);
    const Problem problem = Problem::plain(n);
    const std::vector<Solution> all = test::naive_solutions(problem);
    for (const Simd simd : Simd::available())
      CHECK(listed(problem, {.simd = std::string(simd.name)}) == all);
    for (const int threads : {1, 2, 8}) {
      CHECK(listed(problem, {.threads = threads}) == all);
      CHECK(listed(problem, {.threads = threads}, true) == first_of_each_class(all));
    }
  }
}

TEST_CASE_FIXTURE(ManyThreads, "listings of blocked boards equal the naive backtracker's") {
  std::mt19937 random(1);
  for (int n = 1; n <= 18; ++n) {
    CAPTURE(n);
    const Problem problem = test::random_problem(n, 3 * n + 4, random);
    CHECK(listed(problem, {.threads = 1 + n % 3}) == test::naive_solutions(problem));
  }
}

TEST_CASE("classes of a puzzle are refused") {
  CHECK_THROWS_AS(for_each_batch(Board(8).block({0, 0}), {.unique = true}, {}, keep_going),
                  std::invalid_argument);
}

TEST_CASE_FIXTURE(ManyThreads, "each batch comes with its own encoding, one at a time") {
  const auto encode = [](const Batch& batch) {
    return std::string(batch[0].begin(), batch[0].end());
  };
  std::atomic<int> inside = 0;
  std::size_t solutions = 0;
  list_problem(Problem::plain(12), {.threads = 8}, encode,
               [&](const Batch& batch, const std::string& text) {
                 CHECK(++inside == 1);
                 CHECK(text == encode(batch));
                 solutions += batch.size;
                 --inside;
                 return true;
               });
  CHECK(solutions == 14200);
}

// n = 22 has trillions of solutions, so these end only if the listing does stop.
TEST_CASE_FIXTURE(ManyThreads, "a listing ends early") {
  const Problem huge = Problem::plain(22);
  for (const int threads : {1, 2, 8}) {
    CAPTURE(threads);
    int calls = 0;
    list_problem(huge, {.threads = threads}, {}, [&](auto&, auto&) { return ++calls < 3; });
    CHECK(calls == 3);

    std::stop_source source;
    const Options stoppable{.threads = threads, .stop = source.get_token()};
    const auto stop_at_once = [&](auto&, auto&) {
      ++calls;
      return source.request_stop();
    };
    CHECK_THROWS_AS(list_problem(huge, stoppable, {}, stop_at_once), Cancelled);
    CHECK(calls == 4);
    CHECK_THROWS_AS(list_problem(huge, stoppable, {}, stop_at_once), Cancelled);
    CHECK(calls == 4);
  }
}

// A stop is seen between batches, so what bounds its delay at every n is the size of one batch. On
// the largest boards the first solution is seconds away, and the stop comes during that search.
TEST_CASE_FIXTURE(ManyThreads, "a listing of any size can be stopped from another thread") {
  for (int n = 17; n <= max_count_size; ++n) {
    CAPTURE(n);
    std::stop_source source;
    // The token turns true before request_stop has told the listing, and the thread that stops may
    // lose its CPU in between. So batches count from when that call has returned.
    std::atomic<bool> has_stopped = false;
    std::atomic<int> batches_after_stop = 0;
    const auto note = [&](const Batch&) {
      batches_after_stop += has_stopped ? 1 : 0;
      return std::string();
    };
    const std::jthread stopper([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(3));
      source.request_stop();
      has_stopped = true;
    });
    const Options options{.threads = 2, .stop = source.get_token()};
    CHECK_THROWS_AS(list_problem(Problem::plain(n), options, note, keep_going, n % 2 == 0),
                    Cancelled);
    CHECK(batches_after_stop <= 2 * 8);  // those in flight on two threads
  }
}

TEST_CASE_FIXTURE(ManyThreads,
                  "a callback's exception reaches the caller, and listing still works") {
  const Problem huge = Problem::plain(22);
  const auto bad_consumer = [](auto&, auto&) -> bool { throw std::domain_error("consumer"); };
  const auto bad_encoder = [](auto&) -> std::string { throw std::range_error("encoder"); };
  for (const int threads : {1, 2, 8}) {
    const Options options{.threads = threads};
    CHECK_THROWS_AS(list_problem(huge, options, {}, bad_consumer), std::domain_error);
    CHECK_THROWS_AS(list_problem(huge, options, bad_encoder, keep_going), std::range_error);
    CHECK(listed(Problem::plain(8), options).size() == 92);
  }
}

TEST_CASE("the share of a listing that is done rises from near 0 to near 1") {
  const Board board(10);
  const Options options;
  Call call(options, 10);
  const SolutionSet all(board, call);
  std::vector<double> fractions;
  for (const Solution& solution : test::naive_solutions(Problem::plain(10))) {
    fractions.push_back(all.fraction_before(solution, false));
  }
  CHECK(std::ranges::is_sorted(fractions));
  CHECK(fractions.front() < 0.05);
  CHECK(fractions[fractions.size() / 2] == doctest::Approx(0.5).epsilon(0.05));
  CHECK((fractions.back() > 0.95 && fractions.back() < 1));
}

TEST_CASE("a skip and a limit cut the list anywhere, and each batch keeps its own encoding") {
  const std::vector<Solution> all = test::naive_solutions(Problem::plain(9));
  const auto encode = [](const Batch& batch) {
    return std::string(batch.columns.begin(), batch.columns.end());
  };
  for (const bool unique : {false, true}) {
    const std::vector<Solution> whole = unique ? first_of_each_class(all) : all;
    for (const std::size_t skip : {0, 1, 17, 45, 351, 400}) {
      for (const std::size_t limit : {0, 1, 30, 1000}) {
        std::vector<Solution> found;
        const auto keep = [&](const Batch& batch, const std::string& text) {
          REQUIRE((batch.size > 0 && text == encode(batch)));
          CHECK(batch.columns.size() == batch.size * batch.n);
          for (std::size_t i = 0; i < batch.size; ++i)
            found.emplace_back(batch[i].begin(), batch[i].end());
          return true;
        };
        for_each_batch(Board(9), {unique, skip, limit}, encode, keep);
        CHECK(found == std::vector(whole.begin() + std::min(skip, whole.size()),
                                   whole.begin() + std::min(skip + limit, whole.size())));
      }
    }
  }
}

TEST_CASE("a listing goes on after any of its solutions, and after nothing else") {
  const auto list = [](const Board& board, const ListJob& job) {
    std::vector<Solution> found;
    for_each_batch(board, job, {}, [&](const Batch& batch, const std::string& /*text*/) {
      for (std::size_t i = 0; i < batch.size; ++i)
        found.emplace_back(batch[i].begin(), batch[i].end());
      return true;
    });
    return found;
  };
  for (const Board& board : {Board(0), Board(7), Board(8).block({0, 3}).place({5, 1}),
                             test::with_empty_rows(40, 14, 2)}) {
    for (const bool unique : {false, board.is_plain()}) {
      const std::vector<Solution> all = list(board, {.unique = unique});
      REQUIRE(!all.empty());
      for (auto last = all.begin(); last != all.end(); ++last) {
        CHECK(list(board, {.unique = unique, .after = *last}) == std::vector(last + 1, all.end()));
      }
    }
  }
  const std::vector<Solution> all = test::naive_solutions(Problem::plain(8));
  CHECK(list(Board(8), {.skip = 5, .limit = 1, .after = all[10]}) == std::vector(1, all[16]));
  CHECK_THROWS_AS(list(Board(9), {.after = all[0]}), std::invalid_argument);
  CHECK_THROWS_AS(list(Board(8).block({0, 0}), {.after = all[0]}), std::invalid_argument);
}
