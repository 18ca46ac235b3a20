#include "cli/counting/count_command.hpp"

#include <fmt/format.h>

#include <charconv>
#include <limits>
#include <set>
#include <stdexcept>
#include <vector>

#include "cli/counting/count_report.hpp"
#include "cli/options/board_options.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/validators.hpp"
#include "cli/options/values.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/answers.hpp"

namespace nqueens::cli {
namespace {

// Those that depend on a value, or on three options, so that `excludes` cannot state them.
void refuse_combinations(const CountArguments& arguments) {
  const auto refuse_with_range = [&](bool given, const std::string& option) {
    if (given && arguments.board.is_range()) {
      throw std::invalid_argument(option + " goes with one n, not with a range");
    }
  };
  refuse_with_range(!arguments.checkpoint.empty(), "--checkpoint");
  refuse_with_range(arguments.shard.has_value(), "--shard");
  refuse_with_range(arguments.board.file.has_value(), "--board");
  refuse_with_range(arguments.board.queens.has_value(), "--queens");
  refuse_with_range(arguments.white_rows.has_value(), "--white-rows");
  if (arguments.shard && arguments.checkpoint.empty() && !arguments.estimate) {
    throw std::invalid_argument("--shard needs --checkpoint FILE, to hold its part for 'merge'");
  }
}

// `size` is N or a range, as typed. Whatever else is wrong with it is refused later.
void require_exact_size(std::string_view size) {
  const std::string_view last = size.substr(size.rfind('.') + 1);
  if (parse_count(last).value_or(0) <= max_count_size) return;
  throw std::invalid_argument(fmt::format(
      "N must be from 0 to {} for an exact count, not {}: 'nqueens count N --approximate' gives an "
      "estimate up to N = {}",
      max_count_size, size, max_approximate_size));
}

std::vector<Board> boards_to_count(const CountArguments& arguments) {
  if (!arguments.board.is_range()) return {read_board_to_count(arguments)};
  require_exact_size(arguments.board.size.value_or(""));
  std::vector<Board> boards;
  for (const int n : read_sizes(arguments.board, max_count_size)) boards.emplace_back(n);
  return boards;
}

Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) {
    throw std::invalid_argument(fmt::format(
        "--shard must be I/K, from 0/K to (K-1)/K, or A..B/K, such as 3/16 or 4..7/16, not '{}'",
        text));
  }
  const auto count = static_cast<std::uint32_t>(parse_number(
      "K in --shard I/K", text.substr(slash + 1), 1, std::numeric_limits<std::uint32_t>::max()));
  const auto part = [&](std::string_view name, const std::string& digits, std::uint32_t least) {
    return static_cast<std::uint32_t>(parse_number(name, digits, least, count - 1));
  };
  const std::string parts = text.substr(0, slash);
  const std::size_t dots = parts.find("..");
  if (dots == std::string::npos) return {part("I in --shard I/K", parts, 0), count};
  const std::uint32_t first = part("A in --shard A..B/K", parts.substr(0, dots), 0);
  return {first, count, part("B in --shard A..B/K", parts.substr(dots + 2), first) - first + 1};
}

std::uint32_t parse_row_mask(const std::string& text) {
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  const char* const end = text.data() + text.size();
  std::uint32_t mask = 0;
  const auto [stop, error] =
      std::from_chars(text.data() + (is_hexadecimal ? 2 : 0), end, mask, is_hexadecimal ? 16 : 10);
  if (error == std::errc() && stop == end) return mask;
  throw std::invalid_argument(fmt::format(
      "--white-rows must be up to 32 bits, in decimal or after 0x as in 0x2521FB, not '{}'", text));
}

// The first seconds give a poor pace, and the plan's own guess is poorer still, so early on an
// estimate is believed only far beyond the line.
bool may_pass_ten_minutes(const Progress& progress) {
  constexpr double ten_minutes = 600;
  if (progress.stage != Stage::counting) return false;
  if (!progress.seconds_left || progress.seconds < 0.5) {
    return progress.rough_seconds_left > 20 * ten_minutes;
  }
  return progress.seconds + *progress.seconds_left > (progress.seconds < 2 ? 4 : 1) * ten_minutes;
}

class CountCommand {
 public:
  CountCommand(const CountArguments& arguments, const Counter& counter)
      : arguments_(arguments),
        counter_(counter),
        work_(arguments.work),
        job_{arguments.shard, arguments.label, arguments.unique, arguments.verify},
        options_(work_.options()) {
    options_.engine = arguments.engine;
    options_.checkpoint = arguments.checkpoint;
    options_.progress = [this](const Progress& progress) { watch(progress); };
    options_.notice = [this](const Notice& notice) {
      notice.kind == Notice::Kind::check ? work_.bar().say(notice.text) : say_once(notice.text);
    };
  }

  int run(const Board& board) { return arguments_.estimate ? estimate(board) : count(board); }

 private:
  // What holds for the machine is not repeated for each n of a range. Each n's checks are listed.
  void say_once(std::string_view text) {
    if (said_.emplace(text).second) work_.bar().say(text);
  }

  void watch(const Progress& progress) {
    work_.options().progress(progress);
    if (progress.n > max_count_size) return;  // such a count has no checkpoint
    if (!options_.checkpoint.empty() || !may_pass_ten_minutes(progress)) return;
    say_once("this count is expected to pass ten minutes: with --checkpoint FILE it could resume");
  }

  int count(const Board& board) {
    const CountOutcome outcome =
        counter_ ? counter_(board, job_, options_) : run_count(board, job_, options_);
    work_.bar().clear();
    if (arguments_.json) {
      print_outcome_json(outcome, {.unique = job_.unique,
                                   .verify = job_.verify,
                                   .has_records = !options_.checkpoint.empty(),
                                   .shard = job_.shard});
    } else if (outcome.total) {
      const std::string label = arguments_.board.is_range() ? fmt::format("{} ", outcome.n) : "";
      print(label + to_string(*outcome.total) + "\n");
    }
    if (outcome.stopped) return work_.report_stop(after_a_stop(outcome));
    if (outcome.tasks_confirmed > 0) say(describe_confirmed(outcome));
    if (job_.shard) {
      say(fmt::format("shard {} is finished: its {} tasks are in '{}', ready for 'merge'",
                      to_string(*job_.shard), outcome.tasks, arguments_.checkpoint));
    }
    return exit_done;
  }

  [[nodiscard]] std::string after_a_stop(const CountOutcome& outcome) const {
    const std::string tasks =
        outcome.tasks == 0 ? ""
                           : fmt::format(" at {} of {} tasks", outcome.tasks_done, outcome.tasks);
    const bool counted = outcome.tasks != 0 && outcome.tasks_done == outcome.tasks;
    std::string state =
        counted
            ? fmt::format("n = {} is counted, but --verify or --unique had not finished", outcome.n)
            : fmt::format("the count of n = {} is incomplete{}", outcome.n, tasks);
    if (outcome.n > max_count_size) return state;
    if (options_.checkpoint.empty()) return state + "; with --checkpoint FILE a count can resume";
    return fmt::format("{}; the work is saved in '{}', and the same command will resume it", state,
                       arguments_.checkpoint);
  }

  int estimate(const Board& board) {
    try {
      const Estimate found = estimate_count(board, job_, options_);
      work_.bar().clear();
      if (arguments_.json) {
        print_estimate_json(board.size(), found, job_, options_);
      } else {
        print(estimate_as_text(board.size(), found, job_, options_));
      }
      return exit_done;
    } catch (const Cancelled&) {
      return work_.report_stop(
          fmt::format("too few tasks of n = {} had run for an estimate", board.size()));
    }
  }

  const CountArguments& arguments_;
  const Counter& counter_;
  Work work_;
  CountJob job_;
  Options options_;
  std::set<std::string> said_;
};

}  // namespace

Heading count_heading(std::string_view examples) {
  return {.position = 1, .name = "count", .summary = "Count the solutions", .examples = examples};
}

void declare_count(CLI::App& app, CountArguments& arguments) {
  add_board(app, arguments.board,
            "The board's size, 0 to 32, or a range such as 4..12; up to 10000 for a puzzle");
  add_unique(app, arguments.unique);
  add_engine(app, arguments.engine);
  add_verify(app, arguments.verify);
  add_json(app, arguments.json);
  app.add_option("--checkpoint", arguments.checkpoint,
                 "Record finished tasks in FILE, and resume from it")
      ->type_name("FILE")
      ->check(file_name());
  const auto store_shard = [&](const std::string& text) { arguments.shard = parse_shard(text); };
  app.add_option_function<std::string>(
         "--shard", store_shard, "Do only part I of K, counted from 0, or parts A..B, for 'merge'")
      ->type_name("I/K");
  app.add_option("--label", arguments.label,
                 "Names this run in the checkpoint (default: the host's name)")
      ->type_name("TEXT");
  app.add_flag("--estimate", arguments.estimate,
               "Time a sample, and print the time and memory to expect")
      ->excludes("--verify");
  const auto store_mask = [&](const std::string& text) {
    arguments.white_rows = parse_row_mask(text);
  };
  app.add_option_function<std::string>(
         "--white-rows", store_mask,
         "Only solutions whose queens with r + c even are in exactly these rows")
      ->type_name("MASK")
      ->excludes("--unique");
  add_work(app, arguments.work);
}

Board read_board_to_count(const CountArguments& arguments) {
  if (!arguments.board.is_puzzle()) require_exact_size(arguments.board.size.value_or(""));
  const Board board = read_countable_board(arguments.board, arguments.unique);
  if (board.is_plain()) require_exact_size(std::to_string(board.size()));
  return arguments.white_rows ? with_white_rows(board, *arguments.white_rows) : board;
}

int run_count_command(const CountArguments& arguments, const Counter& counter) {
  refuse_combinations(arguments);
  const std::vector<Board> boards = boards_to_count(arguments);
  CountCommand command(arguments, counter);
  for (const Board& board : boards) {
    if (const int status = command.run(board); status != exit_done) return status;
  }
  return exit_done;
}

}  // namespace nqueens::cli
