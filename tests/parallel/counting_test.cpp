#include "parallel/count/counting.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <thread>

#include "core/engines.hpp"
#include "parallel/checkpoint/merge.hpp"
#include "parallel/count/estimate.hpp"
#include "parallel/count/provenance.hpp"
#include "parallel/count/totals.hpp"
#include "parallel/count/verify.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace nqueens;
using checkpoint::Ledger;

namespace {

std::string content_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

// Runs the tasks as usual, but passes each result through `meddle`.
Distributor meddling(const std::function<void(TaskResult, const ResultSink&)>& meddle) {
  return [=](const Plan& plan, const Resources& resources, const TaskSource& source,
             const ResultSink& sink, const std::stop_token& stop, int&) {
    const auto relay = [&](const TaskResult& result) { meddle(result, sink); };
    return run_tasks(plan, resources, source, relay, stop);
  };
}

Ledger true_ledger(const Plan& plan, const std::function<Count(TaskId)>& error) {
  Ledger ledger(plan);
  const auto worker = plan.make_worker({});
  for (TaskId task = 0; task < plan.task_count(); ++task) {
    ledger.add({task, worker->run(task, {}) + error(task), 1, 1});
  }
  return ledger;
}

}  // namespace

TEST_CASE("a count that is stopped after every few tasks adds up to the total") {
  for (const Engine engine : {Engine::dfs, Engine::join}) {
    const test::ScratchFolder folder;
    Options options{.threads = 1, .engine = engine, .checkpoint = folder.path() / "file"};
    const TaskId tasks = make_plan(Problem::plain(11), engine)->task_count();
    CountOutcome outcome;
    std::uint64_t computed = 0;
    while (!outcome.total) {
      std::stop_source stop;
      options.stop = stop.get_token();
      const Distributor distribute =
          meddling([&](const TaskResult& result, const ResultSink& sink) {
            sink(result);
            if (++computed % (tasks / 4 + 1) == 0) stop.request_stop();
          });
      outcome = run_count(Problem::plain(11), {}, options, distribute);
      REQUIRE(outcome.total.has_value() != outcome.stopped);
      REQUIRE(outcome.tasks_done == computed);
      REQUIRE(outcome.engine == engine);
      options.engine = Engine::automatic;
    }
    CHECK(outcome.total == 2680);
    CHECK(computed == tasks);
  }
}

TEST_CASE("a checkpoint cut at any byte resumes to a clean and complete file") {
  const test::ScratchFolder folder;
  Options options{.engine = Engine::dfs, .checkpoint = folder.path() / "file"};
  REQUIRE(run_count(Problem::plain(4), {}, options).total == 2);
  const std::string whole = content_of(options.checkpoint);
  for (std::size_t size = 0; size <= whole.size(); ++size) {
    CAPTURE(size);
    folder.write("file", whole.substr(0, size));
    REQUIRE(run_count(Problem::plain(4), {}, options).total == 2);
    const auto unexpected = [](const Notice& notice) { FAIL(notice.text); };
    REQUIRE(checkpoint::merge({&options.checkpoint, 1}, unexpected, {}).ledger.is_complete());
  }
}

TEST_CASE("shards of puzzles merge to the plain answer") {
  std::mt19937 random(4);
  for (const Engine engine : {Engine::dfs, Engine::join}) {
    const Problem problem = test::random_problem(10, 15, random);
    const test::ScratchFolder folder;
    std::vector<std::filesystem::path> files;
    Count parts;
    for (TaskId index = 0; index < 3; ++index) {
      files.push_back(folder.path() / std::to_string(index));
      const CountOutcome part = run_count(problem, {.shard = Shard{index, 3}},
                                          {.engine = engine, .checkpoint = files.back()});
      CHECK(!part.total);
      CHECK(!part.stopped);
      parts += part.partial_sum;
    }
    const CountOutcome merged = merge_checkpoints(files, {.verify = true});

    CHECK(merged.total == test::naive_solutions(problem).size());
    CHECK(parts == merged.total);
  }
}

TEST_CASE("a count that goes beyond its file's shard records all that shard's tasks as its own") {
  const test::ScratchFolder folder;
  const Options options{.checkpoint = folder.path() / "file"};
  std::stop_source stop;
  const auto stop_at_once = meddling([&](const TaskResult& result, const ResultSink& sink) {
    sink(result);
    stop.request_stop();
  });
  const CountOutcome shard = run_count(
      Problem::plain(9), {.shard = Shard{1, 3}},
      {.threads = 1, .checkpoint = options.checkpoint, .stop = stop.get_token()}, stop_at_once);
  REQUIRE(shard.stopped);

  // As on a machine with many threads, every task starts before the first one ends.
  const Distributor all_at_once = [](const Plan& plan, const Resources&, const TaskSource& source,
                                     const ResultSink& sink, const std::stop_token&, int&) {
    std::vector<TaskId> started;
    while (const std::optional<TaskId> task = source()) started.push_back(*task);
    const auto worker = plan.make_worker({});
    for (const TaskId task : started) sink({task, worker->run(task, {})});
    return true;
  };
  CHECK(run_count(Problem::plain(9), {}, options, all_at_once).total == 352);
  std::uint64_t recorded_as_shard = 0;
  for (const RunSummary& run : checkpoint_status({options.checkpoint}).runs) {
    if (run.provenance.shard == "1/3") recorded_as_shard += run.tasks;
  }
  CHECK(recorded_as_shard == shard.tasks);
}

TEST_CASE("a second copy of a count that takes over the file goes on from the records in it") {
  for (const int error : {0, 8}) {
    const test::ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "file";
    const CountOutcome first = run_count(Board(10), {.shard = Shard{0, 2}}, {.checkpoint = file});
    std::optional<checkpoint::AppendFile> first_copy(std::in_place, file);
    Autosave autosave({.path = file, .after_seconds = 0});
    std::uint64_t computed = 0;
    const auto outlive_first_copy = meddling([&](TaskResult result, const ResultSink& sink) {
      if (++computed == 1) {
        result.value += error;
        sink(result);
        first_copy.reset();
        std::this_thread::sleep_for(std::chrono::milliseconds(110));  // makes the next try due
      } else {
        sink(result);
      }
    });
    const auto second_copy = [&] {
      return run_count(Problem::plain(10), {}, {.threads = 1, .autosave = &autosave},
                       outlive_first_copy);
    };
    if (error != 0) {
      CHECK_THROWS_WITH_AS(second_copy(), doctest::Contains("records disagree: task 0"),
                           VerificationError);
      continue;
    }
    const CountOutcome second = second_copy();
    CHECK(second.total == 724);
    CHECK(computed == second.tasks - first.tasks + 1);  // task 0 was done by both
    CHECK(checkpoint_status({file}).total == 724);
  }
}

TEST_CASE("an estimate plans a symmetric count as the count does, whatever the engine") {
  const CountJob job{.symmetry = Turn::half};
  const Options options{.engine = Engine::join};
  CHECK(estimate_count(Board(8), job, options).tasks == run_count(Board(8), job, options).tasks);
}

TEST_CASE("a lost or repeated result never makes a total") {
  for (const int copies : {0, 2}) {
    const auto distribute = meddling([&](const TaskResult& result, const ResultSink& sink) {
      for (int i = 0; i < (result.task == 3 ? copies : 1); ++i) sink(result);
    });
    CHECK_THROWS_AS(run_count(Problem::plain(8), {}, {}, distribute), VerificationError);
  }
}

TEST_CASE("verifying catches a wrong kernel") {
  const auto wrong_everywhere = meddling([](TaskResult result, const ResultSink& sink) {
    result.value += 1;
    sink(result);
  });
  Problem puzzle = Problem::plain(9);
  puzzle.block({4, 4});
  CHECK(run_count(puzzle, {.verify = true}).total);
  CHECK_THROWS_AS(run_count(puzzle, {.verify = true}, {}, wrong_everywhere), VerificationError);
}

TEST_CASE("a total that cannot be right is refused, with or without verifying") {
  const auto one_wrong = meddling([](TaskResult result, const ResultSink& sink) {
    if (result.task == 3) result.value += 8;
    sink(result);
  });
  CHECK_THROWS_WITH_AS(run_count(Problem::plain(9), {}, {}, one_wrong),
                       "verification failed: the total for n = 9 came to 360, but the published "
                       "value is 352 (OEIS A000170)",
                       VerificationError);
  CHECK_NOTHROW(check_total(Problem::plain(5), 10));

  CHECK_THROWS_AS(check_total(Problem::plain(30), Count(18, 6)), VerificationError);
  CHECK_THROWS_AS(check_total(Problem::plain(30), 0), VerificationError);
  CHECK_THROWS_AS(check_classes(9, 47), VerificationError);
  Problem puzzle = Problem::plain(9);
  puzzle.block({4, 4});
  CHECK_NOTHROW(check_total(puzzle, 351));
  CHECK_THROWS_AS(check_total(puzzle, 353), VerificationError);
}

TEST_CASE("records name the machine that made them") {
  const test::ScratchFolder folder;
  const Machine other{"far", "another CPU", "neon"};
  const auto partly_elsewhere = meddling([&](TaskResult result, const ResultSink& sink) {
    if (result.task < 5) result.machine = &other;
    sink(result);
  });
  const std::filesystem::path file = folder.path() / "file";
  REQUIRE(run_count(Problem::plain(8), {}, {.checkpoint = file}, partly_elsewhere).total);
  const std::vector<RunSummary> runs = checkpoint_status({file}).runs;
  REQUIRE(runs.size() == 2);
  for (const RunSummary& run : runs) {
    const Machine made{run.provenance.label, run.provenance.cpu, run.provenance.simd};
    CHECK(made == (run.tasks == 5 ? other : this_machine(Simd::best())));
  }
}

TEST_CASE("an audit names the wrong record, from a sample that its seed fixes") {
  const auto plan = make_plan(Problem::plain(10), Engine::dfs);
  const Ledger ledger = true_ledger(*plan, [](TaskId task) { return task == 7 ? 8 : 0; });
  CHECK(shuffled_tasks(ledger, 1) == shuffled_tasks(ledger, 1));
  CHECK(shuffled_tasks(ledger, 1) != shuffled_tasks(ledger, 2));
  for (const Simd simd : {Simd::scalar(), Simd::best()}) {
    const Options options{.simd = std::string(simd.name)};
    Call call(options, 10);
    const AuditReport found = audit(ledger, {.sample = 1000}, call);
    CHECK(found.checked.size() == plan->task_count());
    REQUIRE(found.mismatches.size() == 1);
    CHECK(found.mismatches[0].task == 7);
    CHECK(found.mismatches[0].recorded == found.mismatches[0].computed + 8);
  }
}

TEST_CASE("progress rises from nothing to everything") {
  constexpr std::size_t slow_reports = 3;
  std::vector<double> fractions;
  // Reports come a tenth of a second apart, so after each slow one the next task brings another.
  const auto record = [&](const Progress& progress) {
    fractions.push_back(progress.fraction);
    if (fractions.size() <= slow_reports)
      std::this_thread::sleep_for(std::chrono::milliseconds(110));
  };
  CHECK(run_count(Problem::plain(12), {}, {.threads = 2, .progress = record}).total == 14200);
  REQUIRE(fractions.size() >= slow_reports + 2);
  CHECK(fractions.front() == 0);
  CHECK(fractions.back() == 1);
  CHECK(std::ranges::adjacent_find(fractions, std::greater_equal()) == fractions.end());
}

TEST_CASE("an estimate's interval is Student's on a log scale, and at least a factor of 1.1") {
  const Interval wide = mean_of(std::vector<double>{8, 9, 10, 11, 12});
  CHECK(wide.expected == doctest::Approx(10));
  CHECK(wide.low == doctest::Approx(8.215).epsilon(0.001));
  CHECK(wide.high == doctest::Approx(12.172).epsilon(0.001));
  CHECK(mean_of(std::vector<double>{5, 5, 5}).high == doctest::Approx(5.5));
  CHECK(mean_of(std::vector<double>{1, 1, 1, 100}).low > 0);
  CHECK(mean_of(std::vector<double>{0, 0}).high == 0);
}

TEST_CASE("records hold CPU time, not wall time") {
  const test::ScratchFolder folder;
  const auto paused = meddling([](TaskResult result, const ResultSink& sink) {
    result.time = {.seconds = 60, .cpu_seconds = 2};
    sink(result);
  });
  const std::filesystem::path file = folder.path() / "file";
  const CountOutcome outcome = run_count(Problem::plain(8), {}, {.checkpoint = file}, paused);
  CHECK(checkpoint_status({file}).cpu_seconds ==
        doctest::Approx(2 * static_cast<double>(outcome.tasks)));
}
