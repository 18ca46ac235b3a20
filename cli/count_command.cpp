#include "cli/count_command.hpp"

#include <fmt/format.h>

#include <limits>
#include <stdexcept>
#include <vector>

#include "cli/board_options.hpp"
#include "cli/common_options.hpp"
#include "cli/count_report.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "cli/validators.hpp"
#include "cli/values.hpp"
#include "core/engines.hpp"
#include "parallel/estimate.hpp"
#include "parallel/threads.hpp"

namespace nqueens::cli {
namespace {

bool is_range(const CountArguments& arguments) {
  return arguments.board.size.value_or("").find("..") != std::string::npos;
}

// Those that depend on a value, or on three options, so that `excludes` cannot state them.
void refuse_combinations(const CountArguments& arguments) {
  const auto refuse_with_range = [&](bool given, const std::string& option) {
    if (given && is_range(arguments)) {
      throw std::invalid_argument(option + " goes with one n, not with a range");
    }
  };
  refuse_with_range(!arguments.checkpoint.empty(), "--checkpoint");
  refuse_with_range(arguments.shard.has_value(), "--shard");
  refuse_with_range(arguments.board.file.has_value(), "--board");
  refuse_with_range(arguments.board.queens.has_value(), "--queens");
  if (arguments.shard && arguments.checkpoint.empty() && !arguments.estimate) {
    throw std::invalid_argument("--shard needs --checkpoint FILE, to hold its part for 'merge'");
  }
}

std::vector<Problem> read_problems(const CountArguments& arguments) {
  if (!is_range(arguments)) {
    return {Problem::from(read_board(arguments.board, max_count_size, arguments.unique))};
  }
  const std::string& text = arguments.board.size.value();
  const std::size_t dots = text.find("..");
  const int first = parse_int("A in the range A..B", text.substr(0, dots), 0, max_count_size);
  const int last = parse_int("B in the range A..B", text.substr(dots + 2), first, max_count_size);
  std::vector<Problem> problems;
  for (int n = first; n <= last; ++n) problems.push_back(Problem::plain(n));
  return problems;
}

Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) {
    throw std::invalid_argument(
        fmt::format("--shard must be I/K, from 0/K to (K-1)/K, such as 3/16, not '{}'", text));
  }
  const auto count = parse_number("K in --shard I/K", text.substr(slash + 1), 1,
                                  std::numeric_limits<TaskId>::max());
  const auto index = parse_number("I in --shard I/K", text.substr(0, slash), 0, count - 1);
  return Shard{static_cast<TaskId>(index), static_cast<TaskId>(count)};
}

CountSettings read_settings(const CountArguments& arguments) {
  return {.engine = arguments.engine,
          .threads = arguments.work.threads,
          .memory = arguments.work.memory,
          .simd = Simd::named(arguments.work.simd),
          .unique = arguments.unique,
          .verify = arguments.verify,
          .checkpoint = arguments.checkpoint,
          .shard = arguments.shard};
}

// The first seconds give a poor pace, and the plan's own guess is poorer still, so early on an
// estimate is believed only far beyond the line.
bool may_pass_ten_minutes(const CountProgress& progress, int threads) {
  constexpr double ten_minutes = 600;
  if (progress.stage != "counting") return false;
  if (!progress.seconds_left || progress.seconds < 0.5) {
    return progress.cost_left / threads > 20 * ten_minutes;
  }
  return progress.seconds + *progress.seconds_left > (progress.seconds < 2 ? 4 : 1) * ten_minutes;
}

class CountCommand {
 public:
  CountCommand(const CountArguments& arguments, CountSettings settings)
      : arguments_(arguments),
        settings_(std::move(settings)),
        interrupt_(arguments.work.timeout),
        bar_(arguments.work.progress),
        unprotected_(settings_.checkpoint.empty()) {
    settings_.stop = interrupt_.token();
    settings_.notice = [this](const std::string& text) { bar_.say(text); };
    settings_.progress = [this](const CountProgress& progress) { watch(progress); };
  }

  int run(const Problem& problem) {
    n_ = problem.n;
    return arguments_.estimate ? estimate(problem) : count(problem);
  }

 private:
  void watch(const CountProgress& progress) {
    show_progress(bar_, n_, progress);
    if (!unprotected_ || !may_pass_ten_minutes(progress, threads_)) return;
    unprotected_ = false;
    bar_.say("this count is expected to pass ten minutes: with --checkpoint FILE it could resume");
  }

  int count(const Problem& problem) {
    const CountOutcome outcome = run_count(problem, settings_);
    bar_.clear();
    if (arguments_.json) {
      print_outcome_json(n_, settings_, outcome);
    } else if (outcome.complete) {
      const std::string label = is_range(arguments_) ? fmt::format("{} ", n_) : "";
      print(label + to_string(outcome.sum) + "\n");
    }
    if (outcome.stopped) {
      say(fmt::format("{}: {}", interrupt_.cause(), after_a_stop(outcome)));
      return interrupt_.exit_status();
    }
    if (settings_.shard) {
      say(fmt::format("shard {}/{} is finished: its {} tasks are in '{}', ready for 'merge'",
                      settings_.shard->index, settings_.shard->count, outcome.tasks,
                      settings_.checkpoint.string()));
    }
    return exit_done;
  }

  [[nodiscard]] std::string after_a_stop(const CountOutcome& outcome) const {
    const std::string tasks =
        outcome.tasks == 0 ? ""
                           : fmt::format(" at {} of {} tasks", outcome.tasks_done, outcome.tasks);
    const bool counted = outcome.tasks != 0 && outcome.tasks_done == outcome.tasks;
    const std::string state =
        counted ? fmt::format("n = {} is counted, but --verify or --unique had not finished", n_)
                : fmt::format("the count of n = {} is incomplete{}", n_, tasks);
    if (settings_.checkpoint.empty()) return state + "; with --checkpoint FILE a count can resume";
    return fmt::format("{}; the work is saved in '{}', and the same command will resume it", state,
                       settings_.checkpoint.string());
  }

  int estimate(const Problem& problem) {
    try {
      const Estimate found = estimate_count(*make_plan(problem, settings_.engine), settings_);
      bar_.clear();
      if (arguments_.json) {
        print_estimate_json(n_, settings_, found);
      } else {
        print(estimate_as_text(n_, settings_, found));
      }
      return exit_done;
    } catch (const Cancelled&) {
      bar_.say(fmt::format("{}: too few tasks of n = {} had run for an estimate",
                           interrupt_.cause(), n_));
      return interrupt_.exit_status();
    }
  }

  const CountArguments& arguments_;
  CountSettings settings_;
  int threads_ = usable_threads(settings_.threads);
  Interrupt interrupt_;
  ProgressBar bar_;
  bool unprotected_;  // and not yet warned of it
  int n_ = 0;
};

}  // namespace

Heading count_heading(std::string_view examples) {
  return {.position = 1, .name = "count", .summary = "Count the solutions", .examples = examples};
}

void declare_count(CLI::App& app, CountArguments& arguments) {
  add_board(app, arguments.board, "The board's size, 0 to 32, or a range such as 4..12");
  add_unique(app, arguments.unique);
  add_engine(app, arguments.engine);
  add_verify(app, arguments.verify);
  add_json(app, arguments.json);
  app.add_option("--checkpoint", arguments.checkpoint,
                 "Record finished tasks in FILE, and resume from it")
      ->type_name("FILE")
      ->check(file_name());
  const auto store_shard = [&](const std::string& text) { arguments.shard = parse_shard(text); };
  app.add_option_function<std::string>("--shard", store_shard,
                                       "Do only part I of K, counted from 0, for 'merge'")
      ->type_name("I/K");
  app.add_flag("--estimate", arguments.estimate,
               "Time a sample, and print the time and memory to expect")
      ->excludes("--checkpoint", "--verify");
  add_work(app, arguments.work);
}

int run_count_command(const CountArguments& arguments,
                      const std::function<void(CountSettings&)>& adapt) {
  refuse_combinations(arguments);
  CountSettings settings = read_settings(arguments);
  const std::vector<Problem> problems = read_problems(arguments);
  if (adapt) adapt(settings);
  CountCommand command(arguments, std::move(settings));
  for (const Problem& problem : problems) {
    if (const int status = command.run(problem); status != exit_done) return status;
  }
  return exit_done;
}

}  // namespace nqueens::cli
