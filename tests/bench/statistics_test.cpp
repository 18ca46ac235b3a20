#include "bench/scaling/statistics.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "bench/scaling/balance.hpp"
#include "bench/scaling/schedule.hpp"
#include "bench/scaling/warnings.hpp"
#include "tests/bench/samples.hpp"

namespace nqueens::scaling {
namespace {

using doctest::Approx;
using test::report_of;
using test::series_of;

std::string warnings_of(const ScalingReport& report) {
  const Setup& setup = report.setup;
  std::string text;
  for (const auto& warnings :
       {setup_warnings(setup.context, setup.workload, report.rows.back().threads),
        result_warnings(setup.context, setup.workload, report.rows)}) {
    for (const std::string& warning : warnings) text += warning + '\n';
  }
  return text;
}

bool warns(const ScalingReport& report, std::string_view text) {
  return warnings_of(report).find(text) != std::string::npos;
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
  report.setup.workload.tasks = 1;
  CHECK(warns(report, "too few tasks"));
  report.setup.workload.short_of_memory = true;
  CHECK(warns(report, "short of memory"));
  report.setup.context.build_type = "Debug";
  CHECK(warns(report, "Debug build"));

  report = report_of({series_of(1, {1e-5})});
  report.setup.workload.n = 6;
  CHECK(warns(report, "use --n 17"));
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
