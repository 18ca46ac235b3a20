#include <doctest/doctest.h>

#include <cmath>
#include <fstream>
#include <map>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/compare/writers.hpp"
#include "bench/report/writers.hpp"
#include "tests/bench/samples.hpp"
#include "text/json.hpp"

namespace nqueens::scaling {
namespace {

using doctest::Approx;
using doctest::Contains;
using Times = std::vector<double>;

// Through the writer and the reader, as a real report goes.
SavedReport saved_as(const std::string& label, const std::map<int, Times>& times,
                     const std::string& release = "1.0.0") {
  std::vector<Series> all;
  all.reserve(times.size());
  for (const auto& [threads, samples] : times) all.push_back(test::series_of(threads, samples));
  ScalingReport report = test::report_of(all);
  report.setup.label = label;
  report.setup.context.version = release;
  report.setup.context.available_threads = 64;
  return parse_report(to_json(report), "report.json");
}

std::string release_1_report() {
  std::ostringstream text;
  text << std::ifstream(NQUEENS_TEST_DATA "/bench-release-1.json").rdbuf();
  return text.str();
}

// A default run of a machine whose cores chose the board n.
SavedReport machine(const std::string& label, int n, const Scores& scores) {
  ScalingReport report = test::report_of({test::series_of(1, {1, 1, 1})});
  report.setup.label = label;
  report.setup.workload.name = "dfs-" + std::to_string(n) + "-v1";
  report.scores = scores;
  return parse_report(to_json(report), label + ".json");
}

bool fails_gate(const Times& before, const Times& after) {
  const auto both =
      compare_reports({saved_as("old", {{1, before}}), saved_as("new", {{1, after}})});
  return !apply_gate(both, 0.95).failures.empty();
}

bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

TEST_CASE("the interval runs between the ratios that the Mann-Whitney table names") {
  // Of the 25 ratios, the lowest are 10/24, 10/23 and 10/22, and the highest 14/20, 14/21, 13/20.
  const SpeedRatio ratio = speed_ratio({10, 11, 12, 13, 14}, {20, 21, 22, 23, 24});
  CHECK(ratio.value == Approx(12.0 / 22));
  CHECK(ratio.bounds.value().low == Approx(10.0 / 22));
  CHECK(ratio.bounds.value().high == Approx(13.0 / 20));
  CHECK(ratio.verdict() == Verdict::slower);
  CHECK(speed_ratio({2, 3, 4}, {1, 1, 1}).verdict() == Verdict::faster);
  CHECK(speed_ratio({2, 3, 4}, {1, 1, 2.1}).verdict() == Verdict::within_noise);
  CHECK(speed_ratio({1, 1, 1}, {1, 1, 1}).verdict() == Verdict::within_noise);
  CHECK(speed_ratio({2, 3}, {1, 1, 1}).verdict() == Verdict::unknown);
}

TEST_CASE("the interval holds the true ratio about 95 times in 100, with long-tailed noise") {
  std::mt19937 random(1);
  const auto times = [&](int count, double seconds) {
    Times drawn(count);
    for (double& time : drawn) {
      time = seconds * (1 - 0.05 * std::log((static_cast<double>(random()) + 1) / 0x1p32));
    }
    return drawn;
  };
  for (const int count : {4, 5, 12}) {
    int held = 0;
    for (int trial = 0; trial < 1000; ++trial) {
      const Times before = times(count, 1);
      const Bounds bounds = speed_ratio(before, times(count, 1.25)).bounds.value();
      held += bounds.low <= 0.8 && 0.8 <= bounds.high ? 1 : 0;
    }
    CHECK(held >= 935);
    CHECK(held <= 990);
  }
}

TEST_CASE("the gate fails only beyond both the threshold and the noise") {
  const Times steady{1.00, 1.01, 0.99, 1.00, 1.00};
  CHECK(!fails_gate(steady, steady));
  CHECK(!fails_gate(steady, {0.5, 0.5, 0.5, 0.5, 0.5}));
  CHECK(!fails_gate(steady, {1.03, 1.04, 1.03, 1.03, 1.03}));  // beyond the noise alone
  CHECK(!fails_gate(steady, {0.9, 1.3, 1.15, 1.0, 1.4}));      // beyond the threshold alone
  CHECK(!fails_gate({0.9, 1.2, 1.0, 0.8, 1.1}, {1.1, 1.1, 1.1, 1.1, 1.1}));
  CHECK(fails_gate(steady, {1.10, 1.11, 1.09, 1.10, 1.10}));
  CHECK(fails_gate(steady, {1.3, 1.3, 1.3, 1.3, 9}));  // one disturbed run hides nothing
}

TEST_CASE("the gate passes only what is beyond the noise, and judges the scores too") {
  const auto gate = [](const SavedReport& before, const SavedReport& after) {
    return apply_gate(compare_reports({before, after}), 0.95);
  };
  const SavedReport steady = saved_as("old", {{1, {1.00, 1.01, 0.99, 1.00, 1.00}}});
  CHECK(gate(steady, steady).passed());
  CHECK(gate(steady, saved_as("new", {{1, {0.7, 1.0, 1.0, 1.0, 1.5}}})).doubts.size() == 1);
  SavedReport cut_short = saved_as("new", {{1, {1}}});
  cut_short.complete = false;
  CHECK(gate(steady, cut_short).doubts == std::vector<std::string>{"new was cut short"});

  const SavedReport old = machine("old", 17, test::scores_of(100, 800, 8));
  CHECK(gate(old, machine("new", 18, test::scores_of(100, 900, 8))).passed());
  CHECK(gate(old, machine("new", 18, test::scores_of(100, 760, 8))).doubts.size() == 1);
  CHECK(gate(old, machine("new", 17, test::scores_of(90, 800, 8)))
            .failures.at(0)
            .starts_with("in the one-thread score"));
}

TEST_CASE("machines with different boards are ranked, each score in its own order") {
  const Comparison comparison =
      compare_reports({machine("laptop", 17, test::scores_of(500, 4000, 16)),
                       machine("server", 19, test::scores_of(250, 9200, 64))});
  CHECK(comparison.rows.empty());
  CHECK(mentions(to_text(comparison, Style::terminal), R"(
rank  all threads  threads  score  ratio        interval  verdict
   1  server            64   9200  2.300  2.266 to 2.335  faster
   2  laptop            16   4000      -               -  baseline

rank  one thread  threads  score  ratio        interval  verdict
   1  laptop            1    500      -               -  baseline
   2  server            1    250  0.500  0.493 to 0.508  slower
)"));
  CHECK(to_json(comparison)
            .starts_with(
                R"({"ranking":[{"label":"server","one_thread":250.0,"all_threads":9200.0,)"));
  CHECK(chart_of(comparison).lanes.at(0).label == "server, 64 threads");
  const std::string page = to_text(comparison, Style::html);
  CHECK(page.find("<title>laptop and server: all threads</title>") < page.find("<table>"));
}

TEST_CASE("an all-threads score from only some of the threads is pointed out") {
  const SavedReport whole = machine("whole", 17, test::scores_of(100, 800, 8));
  SavedReport part = machine("part", 17, test::scores_of(100, 200, 2));
  part.setup.context.available_threads = 64;
  CHECK(compare_reports({whole, part}).notes() ==
        std::vector<std::string>{"the all-threads score of part is from only 2 of its 64 threads"});
}

TEST_CASE("a page does not call one of two reports after the CPU that both have") {
  const Scores scores = test::scores_of(100, 800, 8);
  SavedReport unlabelled = machine("", 17, scores);
  unlabelled.file = "avx2.json";
  const Comparison comparison = compare_reports({machine("mine", 17, scores), unlabelled});
  CHECK(mentions(to_text(comparison, Style::html), "<title>mine and avx2.json ("));
}

TEST_CASE("the table has the reports whose boards agree, and the ranking those with scores") {
  const Scores scores = test::scores_of(100, 800, 8);
  const SavedReport large = machine("large", 19, scores);
  const SavedReport old = saved_as("old", {{1, {2, 2, 2}}});
  const Comparison mixed = compare_reports({large, old, machine("small", 17, scores)});
  CHECK(mixed.ranked == std::vector<std::size_t>{0, 2});
  CHECK(mixed.tabled == std::vector<std::size_t>{1, 2});
  CHECK(mixed.rows.at(1).ratio.value().value == 2);
  CHECK(mentions(to_text(mixed, Style::terminal), "old is not ranked"));
  CHECK_THROWS_WITH(apply_gate(mixed, 0.95), Contains("nothing to judge"));
  CHECK_THROWS_WITH(compare_reports({large, old}), Contains("do not compare"));
  const SavedReport small = machine("small", 17, scores);
  CHECK(compare_reports({small, old, large, large, large}).tabled ==
        std::vector<std::size_t>{0, 1});
  CHECK(mentions(to_text(compare_reports({small, old}), Style::terminal), "small are left out"));

  SavedReport join = machine("join", 20, scores);
  join.scores->workload = "join-score-1";
  CHECK_THROWS_WITH(compare_reports({large, join}), Contains("the same --engine"));
  SavedReport scores_alone = large;
  scores_alone.rows.clear();
  CHECK(compare_reports({large, scores_alone}).all_threads.size() == 2);
  CHECK_THROWS_WITH(compare_reports({old, scores_alone}), Contains("has only scores"));
}

TEST_CASE("a saved report gives the page that its run gave") {
  ScalingReport report =
      test::report_of({test::series_of(1, {8, 9, 10}), test::series_of(4, {2.5, 3, 4}, 0.875)});
  report.scores = test::scores_of(100, 400, 4);
  report.timeline = {{{0, 1.5, 3, 0.75}, {2, 3, 1, 1}}, {}};
  report.complete = false;
  report.setup.pinned = true;
  report.setup.warnings = {"noisy"};
  report.setup.context.topology = {
      "CPU", 2, 2, 3, 4, 2, 8, "0-3", {{"P", 1, 2}, {"E", 2, 2}}, {{"L2", 1 << 20, 3}}, {}};
  CHECK(to_text(parse_report(to_json(report), "saved.json"), Style::html) ==
        to_text(report, Style::html));
}

TEST_CASE("a gate that could not fail is refused") {
  const SavedReport one = saved_as("one", {{1, {1, 1, 1}}});
  const auto gate = [&](const std::vector<SavedReport>& reports) {
    return apply_gate(compare_reports(reports), 0.95);
  };
  CHECK_THROWS_WITH(gate({one}), Contains("needs two reports"));
  CHECK_THROWS_WITH(gate({one, saved_as("", {{2, {9, 9, 9}}})}), Contains("share no thread count"));
  CHECK_THROWS_WITH(gate({one, saved_as("", {{1, {9, 9}}})}), Contains("--repeat 3"));
}

TEST_CASE("speedups start from the fewest threads that every report has") {
  const Comparison comparison = compare_reports(
      {saved_as("a", {{1, {8}}, {2, {4}}, {4, {2.5}}}), saved_as("b", {{2, {2}}, {8, {1}}})});
  CHECK(comparison.speedup_base == 2);
  CHECK(mentions(to_text(comparison, Style::terminal), R"(
threads  report  median  solutions/s  speedup  efficiency  ratio  interval  verdict
      1  a       8.00 s       1.00 k     0.50      100.0%      -         -  baseline
      2  a       4.00 s       2.00 k     1.00      100.0%      -         -  baseline
      2  b       2.00 s       4.00 k     1.00      100.0%  2.000         -  too few samples
      4  a       2.50 s       3.20 k     1.60       80.0%      -         -  baseline
      8  b       1.00 s       8.00 k     2.00       50.0%      -         -  not in the baseline
)"));
  const Comparison apart = compare_reports({saved_as("a", {{1, {8}}}), saved_as("b", {{2, {2}}})});
  CHECK(apart.rows.back().speedup == 1);
  CHECK(mentions(apart.notes().at(0), "its own fewest threads"));
}

TEST_CASE("different releases are said plainly, and only differences are listed") {
  const SavedReport old = saved_as("old", {{1, {1}}});
  CHECK(compare_reports({old, old}).notes().empty());
  const std::vector<SavedReport> copies = compare_reports({old, old, old}).reports;
  CHECK(copies.at(0).name == "old (report.json)");
  CHECK(copies.at(1).name == "old (report.json) (2)");
  CHECK(copies.at(2).name == "old (report.json) (3)");
  const Comparison comparison = compare_reports({old, saved_as("new", {{1, {1}}}, "1.1.0")});
  REQUIRE(comparison.differences.size() == 1);
  CHECK(mentions(to_text(comparison, Style::terminal),
                 "different releases (old from 1.0.0, new from 1.1.0)"));
  CHECK(mentions(to_json(comparison), R"("same_release":false)"));
  CHECK(mentions(to_json(comparison), R"("differences":{"version":["1.0.0","1.1.0"]})"));
  CHECK(mentions(to_svg(chart_of(comparison)), "different releases"));
}

TEST_CASE("other tasks are refused, even under the same name") {
  const SavedReport first = saved_as("", {{1, {1}}});
  SavedReport other = first;
  ++other.setup.workload.tasks;
  CHECK_THROWS_WITH(compare_reports({first, other}), Contains("its tasks or solutions differ"));
  other.setup.workload.name = "dfs-17-v2";
  CHECK_THROWS_WITH(compare_reports({first, other}), Contains("measured dfs-17-v2"));
}

TEST_CASE("labels and CPU names stay text in a comparison") {
  SavedReport odd = saved_as("</text>|`x`\x1b", {{1, {1}}});
  odd.setup.context.topology.cpu_model = "A&B <C>";
  odd.setup.context.governor = "**v**|";
  const Comparison comparison = compare_reports({odd, saved_as("b", {{1, {1}}})});
  const std::string markdown = to_text(comparison, Style::markdown);
  CHECK(mentions(markdown, R"(| governor | &lt;/text&gt;\|\`x\`? | \*\*v\*\*\| |)"));
  CHECK(!mentions(markdown, "<"));
  CHECK(!mentions(to_text(comparison, Style::terminal), "\x1b"));
  CHECK(mentions(to_svg(chart_of(comparison)), ">&lt;/text&gt;|`x`?: A&amp;B &lt;C&gt;, nqueens"));
}

TEST_CASE("the chart has a curve for each report, and holds every point") {
  for (const int most : {1, 4, 256}) {
    std::vector<SavedReport> reports;
    for (int i = 1; i <= 9; ++i) reports.push_back(saved_as("", {{1, {3.0 * i}}, {most, {0.1}}}));
    const Chart chart = chart_of(compare_reports(reports));
    CHECK(chart.lines.size() == 9);
    for (const Line& line : chart.lines) {
      for (const Point& point : line.points) {
        CHECK(std::abs(chart.x.position(point.x) - 0.5) < 0.5001);
        CHECK(std::abs(chart.y.position(point.y) - 0.5) < 0.5001);
      }
    }
  }
}

TEST_CASE("a report of release 1.0 is read") {
  const SavedReport report = parse_report(release_1_report(), "old.json");
  CHECK(report.setup.workload.name == "dfs-15-v1");
  CHECK(report.setup.context.version == "1.0.0");
  CHECK(report.setup.workload.solutions == 2279184);
  CHECK((report.complete && !report.scores && report.setup.label.empty()));
  CHECK(report.rows.size() == 2);
  CHECK(report.rows.at(1).samples.size() == 5);
  CHECK(!report.rows.at(1).serial_fraction);  // the file says 101%
}

TEST_CASE("every field of a released report's context is read") {
  for (const char* file : {"/bench-release-1.json", "/bench-release-1.1.json"}) {
    const Json saved = Json::parse(std::ifstream(std::string(NQUEENS_TEST_DATA) + file));
    const Json again = Json::parse(to_json(parse_report(saved.dump(), file)));
    for (const auto& field : saved.at("context").items()) {
      CHECK(again.at("context").at(field.key()).dump() == field.value().dump());
    }
    CHECK(again.at("warnings").dump() == saved.at("warnings").dump());
    CHECK(again.at("results").at(1).at("lost_idle").get<double>() ==
          Approx(saved.at("results").at(1).at("lost_idle").get<double>()));
  }
}

TEST_CASE("a damaged report is refused with the cause") {
  const auto edited = [](const std::string& from, const std::string& to) {
    std::string text = release_1_report();
    return parse_report(text.replace(text.find(from), from.size(), to), "bad.json");
  };
  CHECK_THROWS_WITH(edited(R"("samples":[)", R"("samples":[0,)"), Contains("not a time"));
  CHECK_THROWS_WITH(edited(R"("samples":[)", R"("samples":["1",)"),
                    Contains(R"("samples" cannot be read)"));
  CHECK_THROWS_WITH(edited(R"("threads":2)", R"("threads":1)"), Contains("two results for 1"));
  CHECK_THROWS_WITH(edited(R"("threads":2)", R"("threads":0)"), Contains("not from 1 to 4096"));
  CHECK_THROWS_WITH(edited("workload", "job"), Contains(R"(no "workload")"));
  CHECK_THROWS_WITH(edited("dfs-15-v1", ""), Contains(R"(no "workload")"));
  CHECK_THROWS_WITH(edited("2279184", "many"), Contains(R"(no "solutions")"));
  CHECK_THROWS_WITH(edited("\"AMD EPYC\"", std::string(100'000, '[') + std::string(100'000, ']')),
                    Contains(R"("cpu" cannot be read)"));
  CHECK_THROWS_WITH(edited("results", "stress"), Contains("a stress test"));
  const std::string scores = R"("scores":{"workload":"w","one_thread":1,"all_threads":)";
  CHECK(edited(R"("results")", scores + R"(2},"results")").scores.value().all_threads.value == 2);
  CHECK_THROWS_WITH(edited(R"("results")", scores + R"(0},"results")"), Contains("not a score"));
  CHECK_THROWS_WITH(edited(R"("results")", R"("timeline":[[[1,2]]],"results")"),
                    Contains("not [start"));
  std::string objects = R"("results":[)";
  for (int i = 0; i < 500'000; ++i) objects += "{},";
  CHECK_THROWS_WITH(edited(R"("results":[)", objects), Contains("more entries than any report"));
  const std::string whole = release_1_report();
  for (const std::string& text : {std::string(), std::string("[]"), std::string(100'000, '['),
                                  whole.substr(0, 300), whole + whole}) {
    CHECK_THROWS_WITH_AS(parse_report(text, "bad.json"), Contains("'bad.json' is not a report"),
                         std::invalid_argument);
  }
}

}  // namespace
}  // namespace nqueens::scaling
