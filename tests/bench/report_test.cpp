#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "bench/report/records.hpp"
#include "bench/report/writers.hpp"
#include "tests/bench/samples.hpp"
#include "text/escape.hpp"
#include "text/units.hpp"

namespace nqueens::scaling {
namespace {

using test::report_of;
using test::series_of;

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string ticks_of(const Axis& axis) {
  std::string text;
  for (const Tick& tick : axis.ticks) text += (text.empty() ? "" : " ") + tick.text;
  return text;
}

std::string on_terminal(const ScalingReport& report) { return to_text(report, Style::terminal); }
std::string as_markdown(const ScalingReport& report) { return to_text(report, Style::markdown); }

ScalingReport two_rows() { return report_of({series_of(1, {8}), series_of(4, {2.5}, 0.95)}); }

TEST_CASE("only whole, printable characters pass") {
  CHECK(printable("Xeon® 龙芯 \xf0\x9f\x98\x80") == "Xeon® 龙芯 \xf0\x9f\x98\x80");
  CHECK(printable("a\x1b[2J\n\x7f") == "a?[2J??");
  CHECK(printable("\xff \xc3 \xe2\x82") == "? ? ?");
  CHECK(printable("\xc0\xaf \xed\xa0\x80 \xc2\x9b \xef\xbf\xbf") == "?? ??? ? ?");
}

TEST_CASE("text from the machine is escaped in every format") {
  ScalingReport report = two_rows();
  report.setup.context.topology.cpu_model = "=A<b> & \"c\", d\\\n\xff";
  CHECK(has(to_json(report), R"("cpu":"=A<b> & \"c\", d\\\n\ufffd")"));
  CHECK(has(to_csv(report), R"(,"'=A<b> & ""c"", d\??",)"));
  CHECK(has(to_svg(chart_of(report)), R"(CPU: =A&lt;b&gt; &amp; &quot;c&quot;, d\??</text>)"));
  CHECK(has(on_terminal(report), "=A<b> & \"c\", d\\??\n"));
}

TEST_CASE("figures keep three digits across their units") {
  CHECK(format_seconds(0.0000123) == "12.3 us");
  CHECK(format_seconds(0.9996) == "1.00 s");
  CHECK(format_seconds(7200) == "2 h 00 min");
  CHECK(format_rate(59'140'000) == "59.1 M");
  CHECK(format_percent(-0.0001) == "0.0%");
}

TEST_CASE("the table is aligned, and its bars show the speedup against the ideal") {
  const std::string table = on_terminal(two_rows());
  CHECK(has(table, R"(
threads  ran  median  spread  solutions/s  efficiency  idle  slower  serial  speedup
      1    1  8.00 s       -       1.00 k      100.0%     -       -       -     1.00  ####
      4    4  2.50 s       -       3.20 k       80.0%  5.0%   15.0%    8.3%     3.20  #############...
)"));
  CHECK(has(table, "4 threads lose 5.0% to idling without a task, and 15.0% to\nrunning slower"));
}

TEST_CASE("the scores stand above the table, and predict a count") {
  ScalingReport report = two_rows();
  report.scores = test::scores_of(480, 1800, 4);
  const std::string table = on_terminal(report);
  CHECK(table.find(R"(
dfs-score-1  threads  score  spread  n = 20 would take
one thread         1    480    2.0%         3 min 00 s
all threads        4   1800    2.0%               48 s
)") < table.find("threads  ran"));
  CHECK(has(table, "would count n = 20 with the dfs"));
  CHECK(has(to_json(report),
            R"("scores":{"workload":"dfs-score-1","one_thread":480.0,"all_threads":1800.0,)"));
  CHECK(has(to_csv(report), ",dfs-score-1,480.0,1800.0,4,20,"));
}

TEST_CASE("a run that was cut short says so in every format, even with scores alone") {
  ScalingReport report = two_rows();
  report.complete = false;
  for (const bool has_rows : {true, false}) {
    if (!has_rows) {
      report.rows.clear();
      report.scores = test::scores_of(480, 1800, 4);
    }
    const char* const words =
        has_rows ? "after 1 round of the scaling table" : "after 5 rounds of the scores";
    for (const std::string& text : {on_terminal(report), as_markdown(report),
                                    to_text(report, Style::html), to_svg(chart_of(report))}) {
      CHECK((has(text, "Cut short") && has(text, words)));
    }
    CHECK(has(to_json(report), R"("complete":false)"));
    CHECK(to_csv(report).ends_with(",false\n"));
  }
}

TEST_CASE("only causes that the machine has are named") {
  ScalingReport report = two_rows();
  Topology& topology = report.setup.context.topology;
  topology.cores = 4;
  topology.threads_per_core = 1;
  CHECK(has(as_markdown(report), "which can come from lower clocks or other programs."));
  topology.threads_per_core = 2;
  CHECK(!has(as_markdown(report), "(SMT)"));  // each thread has a core to itself
  topology.cores = 2;
  CHECK(has(as_markdown(report), "(SMT)"));
  topology.core_kinds = {{"P", 1, 2}};
  CHECK(!has(as_markdown(report), "slower types of core"));
  topology.core_kinds = {{"P", 1, 2}, {"E", 1, 1}};
  CHECK(has(as_markdown(report), "slower types of core"));
  report.setup.workload.engine = "join";
  CHECK(has(as_markdown(report), "caches and memory"));

  Series starved = series_of(4, {4});
  starved.samples[0].cpu_seconds /= 2;
  CHECK(has(as_markdown(report_of({series_of(1, {8}), starved})),
            "\nAgainst 1 thread, 4 threads lose 50.0% to waiting for a CPU.\n"));
  const std::string better_than_ideal =
      on_terminal(report_of({series_of(1, {8}), series_of(4, {1.6})}));
  CHECK(has(better_than_ideal, "125.0%     -       -       -"));
  CHECK(has(better_than_ideal, "lose no time"));
}

TEST_CASE("a page has every chart, titled by the machine, and keeps a label as text") {
  ScalingReport report = report_of({series_of(1, {8, 8.1, 8.2}), series_of(2, {5, 5.5, 6})});
  report.timeline = {{{0, 3, 9, 0.6}}, {{0, 5, 9, 1}}};
  const std::string page = to_text(report, Style::html);
  for (const char* chart : {"speedup", "efficiency", "where the time went", "tasks on 2 threads"}) {
    CHECK(has(page, std::string("<title>Test CPU: ") + chart + "</title>"));
  }
  CHECK(!has(page, "//"));
  CHECK(speedup_chart(report).lines[0].points[1].error.value().low == doctest::Approx(8.0 / 6));
  CHECK(efficiency_chart(report).lines[0].points[1].error.value().high == doctest::Approx(82));
  const std::vector<Lane> lanes = timeline_chart(report).lanes;
  CHECK(lanes.at(0).spans.back().colour == Colour::blue);
  CHECK(lanes.at(1).spans.back().colour == Colour::orange);
  report.setup.label = "<script>";
  CHECK(has(to_text(report, Style::html), "<title>&lt;script&gt;: speedup</title>"));
  CHECK(!has(to_text(report, Style::html), "<script"));
}

TEST_CASE("every CSV row has the header's columns, and the context") {
  std::istringstream csv(to_csv(report_of({series_of(1, {8, 9}), series_of(2, {4, 5})})));
  std::string header;
  std::getline(csv, header);
  CHECK(header.starts_with("threads,threads_ran,samples,median_seconds,"));
  for (const std::string_view start : {"1,1,8.0;9.0,8.5,", "2,2,4.0;5.0,4.5,"}) {
    std::string row;
    std::getline(csv, row);
    CHECK(row.starts_with(start));
    CHECK(has(row, ",Test CPU,"));
    CHECK(std::ranges::count(row, ',') == std::ranges::count(header, ','));
  }
}

TEST_CASE("a label stays text in every format") {
  ScalingReport report = two_rows();
  report.setup.label = "@a|*b* <i> [c](http://www.d)\n";
  CHECK(has(to_json(report), R"("label":"@a|*b* <i> [c](http://www.d)\n")"));
  CHECK(has(to_csv(report), ",'@a|*b* <i> [c](http://www.d)?,"));
  CHECK(has(to_svg(chart_of(report)), "Label: @a|*b* &lt;i&gt; [c](http://www.d)?</text>"));
  CHECK(has(as_markdown(report), R"(- **Label:** \@a\|\*b\* &lt;i&gt; \[c\](http:\//www\.d)?)"));
}

TEST_CASE("Markdown has the table's figures, the warnings and the release") {
  ScalingReport report = two_rows();
  report.setup.warnings = {"noisy"};
  report.setup.context.version = "1.2.3";
  const std::string text = as_markdown(report);
  CHECK(has(text, "- **Warning:** noisy\n\n| threads | ran | median |"));
  CHECK(has(text, "\n| 4 | 4 | 2.50 s | - | 3.20 k | 80.0% | 5.0% | 15.0% | 8.3% | 3.20 |\n"));
  CHECK(has(text, "These figures are from release 1.2.3."));
}

TEST_CASE("a failed stress test keeps its intervals and names the error") {
  const StressReport report{two_rows().setup, 4, {}, 60, {{2, 500, 1, 9}, {4, 400, 0.8, 7}}, false,
                            "wrong"};
  CHECK(has(to_json(report), R"("complete":false,"error":"wrong")"));
  CHECK(csv_last_row(report).starts_with(",,,,,,,,,4,,60.0,false,wrong,"));
  CHECK(chart_of(report).caption.back() == "Failed: wrong");
  CHECK(stress_summary(report, Style::terminal) == "");
  CHECK(
      has(stress_line(report.intervals[1], Style::terminal), "  ########################......\n"));
}

TEST_CASE("a stress test's rows name the cause, the clock and the temperature") {
  const Interval hot{2, 400, 0.8, 7, 1.0, 0.8, {3200, 95.4}, true};
  StressReport report{two_rows().setup, 4, {}, 2, {hot}, false, ""};
  CHECK(has(stress_line(hot, Style::terminal),
            "80.0%  100.0%   80.0%  3.20 GHz   95 C  throttling  ####"));
  CHECK(csv_header(report).starts_with(
      "end_seconds,solutions_per_second,relative,tasks_checked,cpu_share,speed,cause,clock_mhz,"
      "temperature_celsius,threads,threads_ran,seconds,complete,"));
  const std::string measured = "2.0,400.0,0.8,7,1.0,0.8,throttling,3200.0,95.4,";
  CHECK(csv_row(report, hot).starts_with(measured + "4,,2.0,,,"));
  report.complete = true;
  report.threads_ran = 4;
  CHECK(csv_last_row(report).starts_with(measured + "4,4,2.0,true,,"));
  CHECK(has(stress_page(report), ">throttling</td>"));
  CHECK(has(stress_summary(report, Style::terminal), "Throttling: in 1 of 1 interval,"));
  CHECK(!has(stress_summary(report, Style::terminal), "Load"));
}

TEST_CASE("axes end on round numbers and place values between them") {
  CHECK(ticks_of(linear_axis("", 0, 2, 1)) == "0 1 2");
  CHECK(ticks_of(linear_axis("", 0, 10.7)) == "0 2 4 6 8 10 12");
  CHECK(ticks_of(linear_axis("", 5, 5, 1)) == "5 6");
  CHECK(ticks_of(logarithmic_axis("", 0.001, 1000, 10)) == "0.001 0.01 0.1 1 10 100 1000");
  CHECK(linear_axis("", 0, 10).position(2.5) == 0.25);
  CHECK(logarithmic_axis("", 1, 256, 2).position(16) == doctest::Approx(0.5));
}

TEST_CASE("the speedup chart holds every point, from 1 to 256 threads") {
  for (const int most : {1, 2, 6, 16, 24, 256}) {
    for (const double speedup : {0.3, 0.8 * most, 1.2 * most}) {
      std::vector<Series> all{series_of(1, {1})};
      if (most > 1) all.push_back(series_of(most, {1 / speedup}));
      const Chart chart = chart_of(report_of(all));
      CHECK(chart.x.logarithmic == (most > 16));
      for (const Line& line : chart.lines) {
        for (const Point& point : line.points) {
          CHECK(std::abs(chart.x.position(point.x) - 0.5) < 0.5001);
          CHECK(std::abs(chart.y.position(point.y) - 0.5) < 0.5001);
        }
      }
    }
  }
}

}  // namespace
}  // namespace nqueens::scaling
