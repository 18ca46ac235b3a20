#include "bench/scaling/statistics.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "bench/scaling/schedule.hpp"
#include "bench/scaling/warnings.hpp"
#include "tests/bench/samples.hpp"

namespace nqueens::scaling {
namespace {

using doctest::Approx;
using test::report_of;
using test::series_of;

Workload usual_workload() {
  Workload workload;
  workload.n = 17;
  workload.tasks = 5000;
  return workload;
}

std::string warnings_of(const ScalingReport& report, const Workload& workload = usual_workload()) {
  const Setup& setup = report.setup;
  std::string text;
  for (const auto& warnings :
       {setup_warnings(setup.context, workload, report.rows.back().threads),
        result_warnings(setup.context, workload, report.rows, setup.pinned)}) {
    for (const std::string& warning : warnings) text += warning + '\n';
  }
  return text;
}

bool warns(const ScalingReport& report, std::string_view text,
           const Workload& workload = usual_workload()) {
  return warnings_of(report, workload).find(text) != std::string::npos;
}

TEST_CASE("the median ignores order and outliers") {
  CHECK(median({7}) == 7);
  CHECK(median({900, 1, 2}) == 2);
  CHECK(median({4, 1, 900, 2}) == 3);
}

TEST_CASE("Karp-Flatt recovers the serial fraction of Amdahl's law") {
  for (const double serial : {0.0, 0.02, 0.5, 1.0}) {
    for (const int threads : {2, 7, 256}) {
      CHECK(serial_fraction(1 / (serial + (1 - serial) / threads), threads) == Approx(serial));
    }
  }
}

TEST_CASE("a row's figures follow from its samples") {
  Series four = series_of(4, {2.6, 2.5, 2.1});
  four.samples[1].threads_ran = 3;
  const std::vector<Row> rows = summarise({series_of(1, {8, 8, 8}), four}, 1000);
  CHECK(rows[0].speedup == 1);
  CHECK(!rows[0].serial_fraction);
  CHECK(rows[1].samples == std::vector{2.6, 2.5, 2.1});
  CHECK(rows[1].median_seconds == 2.5);
  CHECK(rows[1].spread == Approx(0.2));
  CHECK(rows[1].solutions_per_second == Approx(400));
  CHECK(rows[1].speedup == Approx(3.2));
  CHECK(rows[1].efficiency == Approx(0.8));
  CHECK(rows[1].serial_fraction.value() == Approx(1.0 / 12));
  CHECK(rows[1].threads_ran == 3);
}

TEST_CASE("lost scaling splits into idle time and slower threads") {
  struct Case {
    double busy_share, idle, slower;
  };
  for (const Case& each : {Case{1, 0, 0.2}, Case{0.8, 0.2, 0}, Case{0.95, 0.05, 0.15}}) {
    const Row row = summarise({series_of(1, {8}), series_of(4, {2.5}, each.busy_share)}, 1).back();
    CHECK(row.lost_idle == Approx(each.idle));
    CHECK(row.lost_slower == Approx(each.slower));
  }
}

TEST_CASE("without a run on one thread, the fewest threads are the baseline") {
  const std::vector<Row> rows = summarise({series_of(4, {6}), series_of(16, {2})}, 1);
  CHECK(rows[0].speedup == 1);
  CHECK(rows[1].speedup == Approx(3));
  CHECK(rows[1].efficiency == Approx(0.75));
  CHECK(rows[1].lost_slower == Approx(0.25));
}

TEST_CASE("each warning has its cause, and a clean result has none") {
  const Series one = series_of(1, {2, 2.01, 2.02});
  ScalingReport report = report_of({one, series_of(2, {1, 1, 1.04})});
  CHECK(warnings_of(report) == "");
  CHECK(warns(report_of({one, series_of(2, {1, 1, 1.06})}), "on 2 threads differ by up to 6.0%"));
  CHECK(warns(report_of({series_of(1, {2, 2})}), "use --repeat 3"));
  CHECK(warns(report_of({one, series_of(32, {0.07})}), "use --n 18"));
  CHECK(warns(report_of({one, series_of(256, {0.008})}), "use --n 19"));

  report.rows[1].cpu_share = 0.6;
  CHECK(warns(report, "the runs on 2 threads had to wait"));
  report.setup.context.available_threads = 1;
  CHECK(warnings_of(report) == "oversubscribed: 2 threads take turns on the 1 CPU available\n");
  report.rows[1].threads_ran = 1;
  CHECK(warns(report, "only 1 of 2 threads ran"));
  Workload odd = usual_workload();
  odd.tasks = 1;
  odd.short_of_memory = true;
  CHECK(warns(report, "too few tasks", odd));
  CHECK(warns(report, "short of memory", odd));
  report.setup.context.build_type = "Debug";
  CHECK(warns(report, "Debug build"));

  report = report_of({series_of(1, {1e-5})});
  odd.n = 6;
  CHECK(warns(report, "use --n 17", odd));
}

TEST_CASE("a warning suggests only remedies that this run has") {
  ScalingReport report = report_of({series_of(1, {1, 1, 2})});
  report.rows[0].cpu_share = 0.5;
  CHECK((!warns(report, "--pin") && !warns(report, "quota")));
  report.setup.context.topology.cores = 1;
  report.setup.context.quota = 1;
  CHECK((warns(report, "--pin") && warns(report, "quota")));
  report.setup.pinned = true;
  CHECK(!warns(report, "--pin"));
}

TEST_CASE("scores are doubted if they are noisy, short or starved") {
  Context context;
  context.available_threads = 4;
  Scores scores = test::scores_of(100, 400, 4);
  CHECK(score_warnings(context, scores, 3).empty());
  CHECK(score_warnings(context, scores, 0.5).at(0).starts_with("too short"));
  scores.cpu_share = 0.9;
  CHECK(score_warnings(context, scores, 3).at(0).starts_with("the machine is busy"));
  scores.one_thread.samples[0] = 97;
  CHECK(score_warnings(context, scores, 3).at(0).starts_with("noisy"));
}

TEST_CASE("no timings give a share that cannot be true") {
  for (const double seconds : {0.5, 2.0, 2.5, 8.0, 8.3, 20.0}) {
    for (const double busy_before : {0.9, 1.0}) {
      for (const double busy_after : {0.1, 0.7, 1.0}) {
        const Row row =
            summarise({series_of(1, {8}, busy_before), series_of(4, {seconds}, busy_after)}, 1)
                .back();
        CHECK(row.serial_fraction.has_value() == (seconds >= 2 && seconds <= 8));
        CHECK(row.efficiency + row.lost_idle + row.lost_slower == Approx(1));
        CHECK((row.lost_idle >= 0 && row.lost_idle <= 1));
        CHECK((row.lost_slower >= 0 || row.efficiency > 1));
      }
    }
  }
}

TEST_CASE("a timeline gathers tasks, and keeps waits and slow threads in sight") {
  std::vector<TimedTask> timed;
  for (int i = 0; i < 1000; ++i) {
    timed.push_back({0, 1.0 * i, i + 1.0, 1});
    if (i < 300 || (i >= 400 && i < 600)) timed.push_back({1, 1.0 * i, i + 1.0, 0.5});
  }
  const Timeline timeline = make_timeline(timed, 3);
  REQUIRE(timeline.size() == 3);
  CHECK(timeline[0].size() <= 64);
  CHECK(timeline[0].back().end == 1000);
  CHECK(timeline[0].back().speed == Approx(1));
  CHECK(timeline[2].empty());
  int gathered = 0;
  for (const Block& block : timeline[1]) {
    gathered += block.tasks;
    CHECK(block.speed == Approx(0.5));
    CHECK((block.end <= 300 || block.start >= 400));
  }
  CHECK(gathered == 500);
}

TEST_CASE("rounds that overrun their time end after three") {
  int rounds = 0;
  CHECK(run_rounds({5, -1}, [&](int) { ++rounds; }));
  CHECK(rounds == 3);
  CHECK(run_rounds({5}, [&](int) { ++rounds; }));
  CHECK(rounds == 8);
}

TEST_CASE("the default counts double, and take in the physical and the logical cores") {
  CHECK(default_thread_counts(1, 1) == std::vector{1});
  CHECK(default_thread_counts(4, 8) == std::vector{1, 2, 4, 8});
  CHECK(default_thread_counts(6, 12) == std::vector{1, 2, 4, 6, 8, 12});
  CHECK(default_thread_counts(64, 3) == std::vector{1, 2, 3});  // under a quota
  CHECK(default_thread_counts(0, 6) == std::vector{1, 2, 4, 6});
}

TEST_CASE("the rounds favour no count by its place or by what ran before it") {
  for (std::size_t size = 1; size <= 10; ++size) {
    CAPTURE(size);
    std::vector<std::size_t> all(size);
    std::iota(all.begin(), all.end(), 0);
    std::map<std::pair<std::size_t, std::size_t>, int> places;
    std::map<std::pair<std::size_t, std::size_t>, int> neighbours;
    for (std::size_t round = 0; round < 2 * size; ++round) {
      const std::vector<std::size_t> order = round_order(size, round);
      REQUIRE(std::ranges::is_permutation(order, all));
      for (std::size_t i = 0; i < size; ++i) ++places[{i, order[i]}];
      for (std::size_t i = 1; i < size; ++i) ++neighbours[{order[i - 1], order[i]}];
    }
    for (const auto& entry : places) CHECK(entry.second == 2);
    for (const auto& entry : neighbours) CHECK(entry.second == 2);
  }
}

TEST_CASE("the simulation hands out tasks in order to the first free thread") {
  CHECK(simulated_balance(std::vector<double>{2, 1, 1}, 2) == 1);
  CHECK(simulated_balance(std::vector<double>{1, 1, 2}, 2) == Approx(4.0 / 6));
  CHECK(simulated_balance(std::vector<double>{1, 1}, 8) == Approx(0.25));
}

}  // namespace
}  // namespace nqueens::scaling
