#include "cli/counting/count_command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <vector>

#include "cli/counting/count_report.hpp"
#include "cli/counting/own_counts.hpp"
#include "cli/counting/safekeeping.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/answers.hpp"

namespace nqueens::cli {
namespace {

std::string describe_stop(const CountOutcome& outcome) {
  if (outcome.tasks == 0) return fmt::format("the count of n = {} is incomplete", outcome.n);
  if (outcome.tasks_done == outcome.tasks) {
    return fmt::format("n = {} is counted, but --verify or --unique had not finished", outcome.n);
  }
  return fmt::format("the count of n = {} is incomplete at {} of {} tasks", outcome.n,
                     outcome.tasks_done, outcome.tasks);
}

void say_closing_line(const CountOutcome& outcome, bool unique) {
  if (outcome.seconds < seconds_before_saving() / 5) return;  // 4 s by default
  say(describe_finish(outcome, unique,
                      fmt::format("counted in {} on {}", format_duration(outcome.seconds),
                                  counted(outcome.threads, "thread"))));
}

int report_total(const CountOutcome& outcome, const CountArguments& arguments,
                 Safekeeping& keeper) {
  keeper.work().bar.clear();
  if (arguments.json) {
    Json object = outcome_as_json(outcome, arguments.job.unique, arguments.job.verify);
    if (!arguments.checkpoint().empty()) object["tasks_confirmed"] = outcome.tasks_confirmed;
    print_json(object);
  } else if (outcome.total) {
    const std::string label = arguments.board.is_range() ? fmt::format("{} ", outcome.n) : "";
    print(label + to_string(*outcome.total) + "\n");
  }
  if (outcome.stopped) return keeper.report_stop(describe_stop(outcome));
  if (outcome.tasks_confirmed > 0) say(describe_confirmed(outcome));
  if (outcome.shard) {
    say(fmt::format("shard {} is finished: '{}' holds its {}, to be merged with the others",
                    to_string(*outcome.shard), arguments.checkpoint().string(),
                    counted(outcome.tasks, "task")));
  } else {
    say_closing_line(outcome, arguments.job.unique);
  }
  return exit_done;
}

std::vector<std::string> as_strings(const std::vector<Count>& counts) {
  std::vector<std::string> strings;
  strings.reserve(counts.size());
  for (const Count count : counts) strings.push_back(to_string(count));
  return strings;
}

// For --by-square and --by-column. The counts by column are the first row of the counts by square.
int count_in_detail(const Board& board, const CountArguments& arguments, Safekeeping& keeper) {
  const int n = board.size();
  std::vector<std::vector<Count>> rows;
  try {
    const Options& options = keeper.work().options;
    rows = arguments.by_square ? count_by_square(board, options)
                               : std::vector<std::vector<Count>>{count_by_column(board, options)};
  } catch (const Cancelled&) {
    return keeper.report_stop(fmt::format("the answer for n = {} is incomplete", n));
  }
  keeper.work().bar.clear();
  // Every solution has one queen in the first row, except for the one solution of n = 0.
  const Count total = n == 0 ? 1 : std::accumulate(rows[0].begin(), rows[0].end(), Count());
  const Progress end = keeper.progress();
  Json object{{"n", n}, {"count", to_string(total)}, {"complete", true}};
  std::string text;
  if (arguments.by_square) {
    object["by_square"] = Json::array();
    for (const std::vector<Count>& row : rows) {
      object["by_square"].push_back(as_strings(row));
      text += fmt::format("{}\n", fmt::join(as_strings(row), " "));
    }
  } else {
    object["by_column"] = as_strings(rows[0]);
    for (int column = 0; column < n; ++column) {
      text += fmt::format("{} {}\n", column, to_string(rows[0][column]));
    }
  }
  object["seconds"] = to_microsecond(end.seconds);
  // The numbers come first, so that a heat map that cannot be written does not lose them.
  if (arguments.heat_map != "-") print(arguments.json ? json_line(object) : text);
  if (arguments.heat_map) write_file(*arguments.heat_map, draw_heat_map(rows, board));
  say_closing_line({.total = total,
                    .seconds = end.seconds,
                    .n = n,
                    .threads = end.threads,
                    .puzzle = !board.is_plain(),
                    .checks = checks_on_total(board, total)},
                   false);
  return exit_done;
}

}  // namespace

int run_count_command(const CountArguments& arguments) {
  return run_count_command_with(run_count, arguments);
}

int run_count_command_with(const Counter& counter, const CountArguments& arguments) {
  if (arguments.approximate) return run_approximate(arguments);
  if (arguments.estimate) return run_estimate(arguments);
  const std::vector<Board> boards = boards_to_count(arguments);
  claim_output("--svg", arguments.heat_map, "svg");
  Safekeeping keeper(arguments, boards);
  return keeper.run([&]() -> int {
    if (arguments.by_column || arguments.by_square)
      return count_in_detail(boards[0], arguments, keeper);
    for (const Board& board : boards) {
      const CountOutcome outcome = counter(board, arguments.job, keeper.work().options);
      const int status = report_total(outcome, arguments, keeper);
      if (status != exit_done) return status;
    }
    return exit_done;
  });
}

int resume_count_command(const CountArguments& arguments) {
  const std::filesystem::path& file = arguments.checkpoint();
  // --unique needs a second count, which saves itself under a name that has the board's size in it.
  std::vector<Board> boards;
  if (arguments.job.unique) boards.emplace_back(checkpoint_status({file}).n);
  Safekeeping keeper(arguments, boards);
  try {
    return keeper.run([&] {
      const CountOutcome outcome = resume_count(arguments.job, keeper.work().options);
      const int status = report_total(outcome, arguments, keeper);
      if (outcome.total && is_own_job(file)) retire_job(file, outcome.seconds);
      return status;
    });
  } catch (const VerificationError&) {
    // Otherwise every later `resume` would pick this file again, and fail in the same way.
    if (is_own_job(file) && is_finished_checkpoint(file)) keep_as_evidence(file);
    throw;
  }
}

}  // namespace nqueens::cli
