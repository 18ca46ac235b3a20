#include "cli/counting/count_command.hpp"

#include <fmt/format.h>

#include <set>
#include <vector>

#include "cli/counting/count_report.hpp"
#include "cli/counting/own_counts.hpp"
#include "cli/counting/safekeeping.hpp"
#include "cli/terminal/output.hpp"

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

class CountCommand {
 public:
  CountCommand(const CountArguments& arguments, const std::vector<Board>& boards)
      : arguments_(arguments),
        work_(arguments.work),
        safekeeping_(arguments, boards, work_),
        job_{.shard = arguments.leaves_shard ? Shard() : arguments.shard,
             .label = arguments.label,
             .unique = arguments.unique,
             .verify = arguments.verify,
             .symmetry = arguments.symmetry},
        options_(safekeeping_.options()) {
    options_.notice = [this](const Notice& notice) { say_once(notice); };
  }

  int count(const std::vector<Board>& boards, const Counter& counter) {
    return safekeeping_.run([&] {
      for (const Board& board : boards) {
        const int status = arguments_.estimate ? estimate(board)
                           : counter           ? report(counter(board, job_, options_))
                                               : report(run_count(board, job_, options_));
        if (status != exit_done) return status;
      }
      return int{exit_done};
    });
  }

  int resume() {
    return safekeeping_.run([&] {
      const CountOutcome outcome = resume_count(job_, options_);
      const int status = report(outcome);
      if (outcome.total && is_own_job(arguments_.checkpoint))
        retire_job(arguments_.checkpoint, outcome.seconds);
      return status;
    });
  }

 private:
  // What holds for the machine is not repeated for each n of a range. Each n's checks are listed.
  void say_once(const Notice& notice) {
    if (said_.insert(notice.text).second || notice.kind == Notice::Kind::check) {
      work_.bar().say(notice.text);
    }
  }

  int report(const CountOutcome& outcome) {
    work_.bar().clear();
    if (arguments_.json) {
      print_outcome_json(outcome, {.unique = job_.unique,
                                   .verify = job_.verify,
                                   .has_records = !arguments_.checkpoint.empty()});
    } else if (outcome.total) {
      const std::string label = arguments_.board.is_range() ? fmt::format("{} ", outcome.n) : "";
      print(label + to_string(*outcome.total) + "\n");
    }
    if (outcome.stopped) return safekeeping_.report_stop(describe_stop(outcome));
    if (outcome.tasks_confirmed > 0) say(describe_confirmed(outcome));
    if (outcome.shard) {
      say(fmt::format("shard {} is finished: '{}' holds its {}, to be merged with the others",
                      to_string(*outcome.shard), arguments_.checkpoint,
                      counted(outcome.tasks, "task")));
    } else {
      say_closing_line(outcome, job_.unique);
    }
    return exit_done;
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
  Work work_;
  Safekeeping safekeeping_;
  CountJob job_;
  Options options_;
  std::set<std::string> said_;
};

}  // namespace

int run_count_command(const CountArguments& arguments, const Counter& counter) {
  const std::vector<Board> boards = boards_to_count(arguments);
  return CountCommand(arguments, boards).count(boards, counter);
}

int resume_count_command(const CountArguments& arguments) {
  // Only the search for --unique needs the board's size before the count has read the file.
  std::vector<Board> boards;
  if (arguments.unique) boards.emplace_back(checkpoint_status({arguments.checkpoint}).n);
  return CountCommand(arguments, boards).resume();
}

}  // namespace nqueens::cli
