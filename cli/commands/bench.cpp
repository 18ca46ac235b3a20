#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <exception>
#include <filesystem>
#include <set>
#include <stdexcept>

#include "bench/report/records.hpp"
#include "bench/report/writers.hpp"
#include "bench/scaling/warnings.hpp"
#include "cli/options/common_options.hpp"
#include "cli/terminal/interrupt.hpp"
#include "cli/terminal/output.hpp"
#include "cli/terminal/progress_bar.hpp"
#include "core/engines.hpp"
#include "nqueens/units.hpp"

namespace nqueens::cli {
namespace {

// Turns "8,1..3" into 1, 2, 3, 8.
std::vector<int> parse_thread_counts(std::string_view list) {
  const auto count = [&](std::string_view text) {
    try {
      return parse_int("--threads", text, 1, max_threads);
    } catch (const std::invalid_argument&) {
      throw std::invalid_argument(
          fmt::format("--threads must list numbers from 1 to {}, such as 1,2,4 or 1..8, not '{}'",
                      max_threads, list));
    }
  };
  std::set<int> counts;
  for (std::size_t start = 0; start <= list.size();) {
    const std::string_view item = list.substr(start, list.find(',', start) - start);
    const std::size_t dots = item.find("..");
    const int first = count(item.substr(0, dots));
    const int last = dots == std::string_view::npos ? first : count(item.substr(dots + 2));
    if (last < first) throw std::invalid_argument(fmt::format("--threads: '{}' must rise", item));
    for (int threads = first; threads <= last; ++threads) counts.insert(threads);
    start += item.size() + 1;
  }
  return {counts.begin(), counts.end()};
}

struct BenchArguments {
  std::optional<int> n;
  Engine engine = Engine::dfs;
  std::optional<scaling::WorkloadName> workload;
  std::vector<int> thread_counts;  // empty for the default
  std::optional<int> repeat;
  std::optional<double> score_seconds;
  bool pin = false;
  bool json = false;
  bool csv = false;
  bool markdown = false;
  std::string label;
  std::optional<std::string> report_path;
  std::optional<std::string> svg_path;
  std::optional<std::string> html_path;
  std::optional<double> stress_seconds;
  std::string simd;
  ShowProgress progress = ShowProgress::on_terminal;

  // A file that is named "-" goes to standard output, in place of the table.
  [[nodiscard]] int piped_files() const {
    return int{report_path == "-"} + int{svg_path == "-"} + int{html_path == "-"};
  }
};

// A machine that crashes must leave its record, so the text goes all the way to the disk.
void print_durably(std::string_view text) {
  print(text);
  ::fsync(STDOUT_FILENO);  // this fails on a pipe or a terminal, where it is not needed
}

// A run that was cut short must not replace an older file, which may be of a whole run. If
// "a.json" exists, this returns "a-cut-short-1.json".
std::string name_beside(const std::string& path) {
  std::error_code missing;
  const auto is_taken = [&](const std::filesystem::path& name) {
    return std::filesystem::is_regular_file(name, missing) &&
           !std::filesystem::is_empty(name, missing);
  };
  if (!would_replace(path) || !is_taken(path)) return path;
  const std::filesystem::path old(path);
  std::filesystem::path name = old;
  for (int copy = 1; is_taken(name); ++copy) {
    name.replace_filename(
        fmt::format("{}-cut-short-{}{}", old.stem().string(), copy, old.extension().string()));
  }
  say(fmt::format("'{}' is left as it was, and this run goes to '{}'", path, name.string()));
  return name.string();
}

class Bench {
 public:
  explicit Bench(const BenchArguments& arguments)
      : request_(arguments),
        bar_(arguments.progress),
        pinner_(arguments.pin ? scaling::make_pinner() : nullptr) {
    const int formats = int{request_.json} + int{request_.csv} + int{request_.markdown};
    if (formats + request_.piped_files() > 1) {
      throw std::invalid_argument(
          "standard output takes only one of --json, --csv, --markdown, "
          "--svg -, --html - and -o -");
    }
    if (request_.stress_seconds && request_.thread_counts.size() > 1) {
      throw std::invalid_argument("--stress is one run: give one number to --threads");
    }
    claim_output("-o", request_.report_path, "json");
    claim_output("--svg", request_.svg_path, "svg");
    claim_output("--html", request_.html_path, "html");
    setup_.context = scaling::read_context();
    setup_.pinned = pinner_ != nullptr;
    setup_.label = request_.label;
    prepare_workload(1);
    say_new_warnings();
  }

  int run() { return request_.stress_seconds ? stress(*request_.stress_seconds) : benchmark(); }

 private:
  [[nodiscard]] int most_threads() const { return thread_counts_.back(); }
  [[nodiscard]] scaling::RunControl control() const { return {pinner_.get(), interrupt_.token()}; }

  [[nodiscard]] scaling::Capacity capacity() const {
    return {setup_.context.topology.cores, setup_.context.available_threads};
  }

  // True unless the user named the board or the threads, and so wants the same run everywhere.
  [[nodiscard]] bool chooses_by_machine() const {
    return !request_.n && !request_.workload && request_.thread_counts.empty();
  }

  [[nodiscard]] Style style() const {
    return request_.markdown ? Style::markdown : Style::terminal;
  }

  // A default run drops rounds to fit into about a minute. With --repeat, every round runs.
  [[nodiscard]] scaling::Rounds rounds(bool by_default) const {
    if (by_default && !request_.repeat) return scaling::default_rounds;
    return {request_.repeat.value_or(scaling::default_rounds.most)};
  }

  // Chooses the board and the thread counts. `slowness` is as for default_run.
  void prepare_workload(double slowness) {
    scaling::DefaultRun chosen{request_.n.value_or(scaling::default_workload_size(request_.engine)),
                               request_.thread_counts};
    if (chooses_by_machine()) chosen = scaling::default_run(request_.engine, capacity(), slowness);
    if (chosen.thread_counts.empty()) {
      chosen.thread_counts =
          scaling::default_thread_counts(capacity().cores, capacity().available_threads);
    }
    allow_threads(chosen.thread_counts.back());
    workload_ = scaling::make_workload(
        request_.workload.value_or(scaling::WorkloadName{request_.engine, chosen.n}),
        Simd::named(request_.simd), chosen.thread_counts.back());
    thread_counts_ = scaling::limited_to(chosen.thread_counts, workload_.most_threads);
    setup_.workload = {workload_.name(),    to_string(workload_.engine),
                       workload_.n,         workload_.tasks,
                       workload_.solutions, std::string(workload_.worker.simd.name)};
    note(scaling::setup_warnings(setup_.context, workload_, most_threads()));
  }

  // Shows the progress of the scores or of the table, with the time left once a tenth is done.
  scaling::ReportProgress progress_of(const std::string& name) {
    return [this, name, clock = Stopwatch()](double done) {
      bar_.update(name, done,
                  done < 0.1 ? std::nullopt : std::optional(clock.seconds() * (1 - done) / done));
    };
  }

  std::optional<scaling::Scores> take_scores() {
    const scaling::ScoreWorkload& tasks = scaling::score_workload(workload_.engine);
    const scaling::Workload board =
        scaling::make_workload(tasks.board, workload_.worker.simd, most_threads());
    note(scaling::setup_warnings(setup_.context, board, most_threads()));
    const double seconds = request_.score_seconds.value_or(scaling::default_score_seconds);
    std::optional<scaling::Scores> scores = scaling::measure_scores(
        tasks, board, {board.most_threads, seconds, rounds(!request_.score_seconds)}, control(),
        progress_of(tasks.name));
    bar_.clear();
    if (scores) note(scaling::score_warnings(setup_.context, *scores, seconds));
    return scores;
  }

  scaling::Scaling take_table() {
    const std::string name = workload_.name();
    const auto forecast = [&](double seconds) {
      if (!chooses_by_machine() && seconds < 60) return;
      bar_.say(fmt::format("{} {} on {} thread{}, which will take about {}",
                           chooses_by_machine() ? "for this machine, chose" : "measuring", name,
                           fmt::join(thread_counts_, ", "), most_threads() == 1 ? "" : "s",
                           format_duration(seconds)));
    };
    scaling::Scaling table = scaling::measure_scaling(
        workload_, {thread_counts_, rounds(chooses_by_machine()), capacity()}, control(),
        progress_of(name), forecast);
    if (table.complete) bar_.update(name, 1);
    bar_.clear();
    return table;
  }

  int benchmark() {
    scaling::ScalingReport report;
    if (chooses_by_machine() || request_.score_seconds) {
      report.scores = take_scores();
      report.complete = report.scores && report.scores->complete;
    }
    if (report.complete) {
      if (report.scores) {  // they show how large a table this machine can finish in time
        prepare_workload(scaling::score_workload(workload_.engine).reference_score /
                         report.scores->one_thread.value);
      }
      const scaling::Scaling table = take_table();
      report.rows = scaling::summarise(table.series, workload_.solutions);
      report.timeline = table.timeline;
      report.complete = table.complete;
    }
    if (!report.scores && report.rows.empty()) {
      say(fmt::format("{}: no round of the benchmark had finished", interrupt_.cause()));
      return interrupt_.exit_status();
    }
    if (!report.rows.empty()) {
      note(scaling::result_warnings(setup_.context, workload_, report.rows, setup_.pinned));
    }
    report.setup = setup_;
    deliver(report, !report.complete,
            request_.csv ? scaling::to_csv(report) : scaling::to_text(report, style()),
            scaling::to_text(report, Style::html), to_svg(scaling::chart_of(report)));
    say_new_warnings();
    if (report.complete) return exit_done;
    say(fmt::format("{}: the report is cut short, and has the finished rounds",
                    interrupt_.cause()));
    return interrupt_.exit_status();
  }

  // The finished intervals are reported, however the test ends.
  int stress(double seconds) {
    scaling::StressReport report;
    report.setup = setup_;
    report.threads = most_threads();
    report.seconds = seconds;
    const bool csv = request_.csv;
    const bool prints_table = !csv && !request_.json && request_.piped_files() == 0;
    const auto add = [&](const scaling::Interval& interval) {
      report.intervals.push_back(interval);
      bar_.clear();
      if (prints_table) print_durably(scaling::stress_line(interval, style()));
      if (csv && !interval.is_last) print_durably(scaling::csv_row(report, interval));
      bar_.update("stress", interval.end_seconds / seconds, seconds - interval.end_seconds);
    };
    if (prints_table) print_durably(scaling::stress_heading(report, style()));
    if (csv) print_durably(scaling::csv_header(report));
    bar_.update("stress", 0);
    std::exception_ptr failure;  // such as a closed pipe, which must not cost the saved files
    try {
      report.threads_ran = scaling::run_stress(workload_, report.threads, seconds, control(), add);
      report.complete = true;
    } catch (const VerificationError& error) {
      report.error = error.what();
      bar_.say(report.error);
    } catch (const Cancelled&) {
      bar_.say(fmt::format("{}: the stress test is incomplete", interrupt_.cause()));
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    bar_.clear();
    deliver(report, !report.complete && report.error.empty(),
            csv ? scaling::csv_last_row(report) : scaling::stress_summary(report, style()),
            scaling::stress_page(report),
            report.intervals.empty() ? "" : to_svg(scaling::chart_of(report)));
    if (failure) std::rethrow_exception(failure);
    if (!report.error.empty()) return exit_no;
    return report.complete ? exit_done : interrupt_.exit_status();
  }

  // A warning is said once, though the scores and the table may both give cause for it.
  void note(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
      if (std::ranges::count(setup_.warnings, warning) == 0) setup_.warnings.push_back(warning);
    }
  }

  void say_new_warnings() {
    while (warnings_said_ < setup_.warnings.size())
      say("warning: " + setup_.warnings[warnings_said_++]);
  }

  // A full disk must not cost the printed result, nor a closed pipe the saved files. So the files
  // are written first, and an error in one of them is thrown last. An empty chart is not written.
  template <class Report>
  void deliver(const Report& report, bool is_cut_short, const std::string& table_or_csv,
               const std::string& page, const std::string& chart) const {
    const std::string json = scaling::to_json(report);
    std::string printed = request_.json ? json : table_or_csv;
    std::exception_ptr not_saved;
    for (const auto& [path, text] : {std::pair{request_.report_path, json},
                                     {request_.html_path, page},
                                     {request_.svg_path, chart}}) {
      try {
        if (path == "-") {
          printed = text;
        } else if (path && !text.empty()) {
          write_file(is_cut_short ? name_beside(*path) : *path, text);
        }
      } catch (const std::exception&) {
        not_saved = std::current_exception();
      }
    }
    print(printed);
    if (not_saved) std::rethrow_exception(not_saved);
  }

  BenchArguments request_;
  ProgressBar bar_;
  Interrupt interrupt_;
  std::unique_ptr<scaling::Pinner> pinner_;
  scaling::Setup setup_;
  std::size_t warnings_said_ = 0;
  scaling::Workload workload_;
  std::vector<int> thread_counts_;  // without those that the system cannot start
};

int run_bench(const BenchArguments& arguments) { return Bench(arguments).run(); }

void declare_bench(CLI::App& app, BenchArguments& arguments) {
  add_value(app, "--n N", arguments.n,
            whole_number(scaling::min_workload_size, scaling::max_workload_size()),
            "The board's size (default: 17 for dfs, 20 for join, or by the cores)");
  add_engine(app, arguments.engine)
      ->description("dfs (default), or join, which also loads the caches");
  add_value(app, "--workload NAME", arguments.workload, scaling::parse_workload_name,
            "The one that a report names, such as join-20-v1")
      ->excludes("--n", "--engine");
  add_value(app, "-t,--threads LIST", arguments.thread_counts, parse_thread_counts,
            "Such as 1,2,4 or 1..8 (default: doubling, up to all)");
  add_value(app, "--repeat R", arguments.repeat, whole_number(1, scaling::max_repeat),
            "Samples of each score and thread count (default: 5)");
  add_value(app, "--score-time DURATION", arguments.score_seconds, parse_duration,
            "The time for one sample of a score (default: 3s)");
  app.add_flag("--pin", arguments.pin, "Hold each thread on one CPU, physical cores first");
  add_json(app, arguments.json);
  app.add_flag("--csv", arguments.csv, "Print CSV, with the context in every row")
      ->excludes("--json");
  app.add_flag("--markdown", arguments.markdown, "Print the table as Markdown");
  add_output(app, arguments.report_path)->description("Also save the JSON report, for 'compare'");
  add_text(app, "--label TEXT", arguments.label, "A name for this machine or setting");
  add_text(app, "--svg FILE", arguments.svg_path, "Also draw a chart");
  add_text(app, "--html FILE", arguments.html_path, "Also write the whole report as one page");
  add_value(app, "--stress DURATION", arguments.stress_seconds, parse_duration,
            "Keep every thread on checked work for 90, 10m, 2h")
      ->excludes("--repeat", "--score-time");
  add_simd(app, arguments.simd);
  add_timeout(app);
  add_progress(app, arguments.progress);
}

const Registration bench_registration(
    {.name = "bench",
     .summary = "Score this CPU, and measure how it scales with threads",
     .examples = "  $ nqueens bench\n"
                 "  $ nqueens bench --n 18 --threads 1,2,4,8 --pin --svg scaling.svg\n"
                 "  $ nqueens bench --label laptop -o laptop.json --html laptop.html\n"
                 "  $ nqueens bench --stress 10m\n"},
    declare_bench, run_bench);

}  // namespace
}  // namespace nqueens::cli
