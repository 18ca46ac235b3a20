#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <set>
#include <system_error>

#include "bench/report/plots.hpp"
#include "bench/report/records.hpp"
#include "bench/report/table.hpp"
#include "bench/scaling/schedule.hpp"
#include "bench/scaling/warnings.hpp"
#include "cli/common_options.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "cli/progress_bar.hpp"
#include "cli/validators.hpp"
#include "cli/values.hpp"
#include "core/engines.hpp"
#include "parallel/threads.hpp"

namespace nqueens::cli {
namespace {

constexpr int default_repeat = 5;
constexpr int max_repeat = 1000;

// Rising, without repeats.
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

// Leaves the file as it was, so that a run that is cut short loses nothing.
void require_writable(const std::string& path) {
  const int created = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (created >= 0) {
    ::close(created);
    ::unlink(path.c_str());
    return;
  }
  int cause = errno;
  if (cause == EEXIST) cause = ::access(path.c_str(), W_OK) == 0 ? 0 : errno;
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) cause = EISDIR;
  if (cause == 0) return;
  throw ResourceError(
      fmt::format("cannot write to '{}': {}", path, std::generic_category().message(cause)));
}

enum class Format { table, json, csv, svg };

struct BenchArguments {
  std::optional<int> n;
  Engine engine = Engine::dfs;
  std::vector<int> thread_counts;  // empty for the default
  int repeat = default_repeat;
  bool pin = false;
  bool json = false;
  bool csv = false;
  std::optional<std::string> svg_path;
  std::optional<double> stress_seconds;
  std::string simd;
  std::optional<double> timeout;
  ShowProgress progress = ShowProgress::on_terminal;
};

Format output_format(const BenchArguments& arguments) {
  const bool chart = arguments.svg_path == "-";
  if (chart && (arguments.json || arguments.csv)) {
    throw std::invalid_argument("standard output takes only one of --json, --csv and --svg -");
  }
  if (chart) return Format::svg;
  if (arguments.json) return Format::json;
  return arguments.csv ? Format::csv : Format::table;
}

class Bench {
 public:
  explicit Bench(const BenchArguments& arguments)
      : request_(arguments),
        format_(output_format(arguments)),
        bar_(arguments.progress),
        interrupt_(arguments.timeout),
        pinner_(arguments.pin ? scaling::make_pinner() : nullptr) {
    if (request_.stress_seconds && request_.thread_counts.size() > 1) {
      throw std::invalid_argument("--stress is one run: give one number to --threads");
    }
    if (request_.svg_path && format_ != Format::svg) require_writable(*request_.svg_path);
    setup_.context = scaling::read_context();
    setup_.pinned = pinner_ != nullptr;
    if (request_.thread_counts.empty()) {
      request_.thread_counts = scaling::default_thread_counts(setup_.context.topology.cores,
                                                              setup_.context.available_threads);
    }
    allow_threads(most_threads());
    const int n = request_.n.value_or(scaling::default_workload_size(request_.engine));
    setup_.workload =
        scaling::make_workload(n, request_.engine, Simd::named(request_.simd), most_threads());
    warn(scaling::setup_warnings(setup_.context, setup_.workload, most_threads()));
  }

  int run() {
    try {
      return request_.stress_seconds ? stress(*request_.stress_seconds) : scale();
    } catch (const Cancelled&) {
      bar_.say(fmt::format("{}: the benchmark is incomplete", interrupt_.cause()));
      return interrupt_.exit_status();
    }
  }

 private:
  [[nodiscard]] int most_threads() const { return request_.thread_counts.back(); }
  [[nodiscard]] scaling::RunControl control() const { return {pinner_.get(), interrupt_.token()}; }

  int scale() {
    const scaling::Schedule schedule{request_.thread_counts, request_.repeat,
                                     setup_.context.available_threads};
    const std::string label = setup_.workload.name();
    const Stopwatch clock;
    const auto series =
        scaling::measure_scaling(setup_.workload, schedule, control(), [&](double done) {
          bar_.update(
              label, done,
              done < 0.1 ? std::nullopt : std::optional(clock.seconds() * (1 - done) / done));
        });
    bar_.update(label, 1);
    bar_.clear();

    scaling::ScalingReport report{setup_, scaling::summarise(series, setup_.workload.solutions)};
    const auto warnings = scaling::result_warnings(setup_.context, setup_.workload, report.rows);
    report.setup.warnings.insert(report.setup.warnings.end(), warnings.begin(), warnings.end());
    write_text(report, scaling::scaling_table(report));
    warn(warnings);
    write_chart(scaling::chart_of(report));
    return exit_done;
  }

  // The intervals so far are reported however it ends.
  int stress(double seconds) {
    scaling::StressReport report;
    report.setup = setup_;
    report.threads = most_threads();
    report.seconds = seconds;
    const bool live = format_ == Format::table;
    const auto add = [&](const scaling::Interval& interval) {
      report.intervals.push_back(interval);
      if (live) {
        bar_.clear();
        print(scaling::stress_line(interval));
      }
      bar_.update("stress", interval.end_seconds / seconds, seconds - interval.end_seconds);
    };
    if (live) print(scaling::stress_heading(report));
    bar_.update("stress", 0);
    try {
      report.threads_ran =
          scaling::run_stress(setup_.workload, report.threads, seconds, control(), add);
      report.complete = true;
    } catch (const VerificationError& error) {
      report.error = error.what();
      bar_.say(report.error);
    } catch (const Cancelled&) {
      bar_.say(fmt::format("{}: the stress test is incomplete", interrupt_.cause()));
    }
    bar_.clear();
    write_text(report, scaling::stress_summary(report));
    if (!report.intervals.empty()) write_chart(scaling::chart_of(report));
    if (!report.error.empty()) return exit_no;
    return report.complete ? exit_done : interrupt_.exit_status();
  }

  void warn(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
      say("warning: " + warning);
      setup_.warnings.push_back(warning);
    }
  }

  template <class Report>
  void write_text(const Report& report, std::string_view table) const {
    if (format_ == Format::table) print(table);
    if (format_ == Format::json) print(scaling::to_json(report));
    if (format_ == Format::csv) print(scaling::to_csv(report));
  }

  void write_chart(const scaling::Chart& chart) const {
    if (!request_.svg_path) return;
    Output output(request_.svg_path);
    output.write(scaling::to_svg(chart));
    output.close();
  }

  BenchArguments request_;
  Format format_;
  ProgressBar bar_;
  Interrupt interrupt_;
  std::unique_ptr<scaling::Pinner> pinner_;
  scaling::Setup setup_;
};

int run_bench(const BenchArguments& arguments) { return Bench(arguments).run(); }

void declare_bench(CLI::App& app, BenchArguments& arguments) {
  app.add_option("--n", arguments.n, "The board's size (default: 17 for dfs, 20 for join)")
      ->type_name("N")
      ->transform(whole_number(scaling::min_workload_size, scaling::max_workload_size()));
  add_engine(app, arguments.engine)
      ->description("dfs (default), or join, which also loads the caches");
  const auto store_threads = [&](const std::string& list) {
    arguments.thread_counts = parse_thread_counts(list);
  };
  app.add_option_function<std::string>("-t,--threads", store_threads,
                                       "Such as 1,2,4 or 1..8 (default: doubling, up to all)")
      ->type_name("LIST");
  app.add_option("--repeat", arguments.repeat, "Samples for each thread count (default: 5)")
      ->type_name("R")
      ->transform(whole_number(1, max_repeat));
  app.add_flag("--pin", arguments.pin, "Hold each thread on one CPU, physical cores first");
  add_json(app, arguments.json);
  app.add_flag("--csv", arguments.csv, "Print CSV, with the context in every row")
      ->excludes("--json");
  add_text(app, "--svg", arguments.svg_path, "Also draw a chart")->type_name("FILE");
  app.add_option("--stress", arguments.stress_seconds,
                 "Keep every thread on checked work for 90, 10m, 2h")
      ->type_name("DURATION")
      ->transform(duration())
      ->excludes("--repeat");
  add_simd(app, arguments.simd);
  add_timeout(app, arguments.timeout);
  add_progress(app, arguments.progress);
}

const Registration bench_registration(
    {.position = 7,
     .name = "bench",
     .summary = "Measure how this CPU scales with threads",
     .examples = "  nqueens bench\n"
                 "  nqueens bench --n 18 --threads 1,2,4,8 --pin --svg scaling.svg\n"
                 "  nqueens bench --stress 10m\n"},
    declare_bench, run_bench);

}  // namespace
}  // namespace nqueens::cli
