#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "cli/counting/count_report.hpp"
#include "cli/counting/hints.hpp"
#include "cli/counting/status_report.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/validators.hpp"
#include "cli/options/work.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens::cli {
namespace {

struct MergeArguments {
  std::vector<std::string> files;
  bool unique = false;
  bool verify = false;
  std::string output;
  bool json = false;
  bool markdown = false;
  WorkArguments work;
};

// "q27.ckpt", unless that is taken.
std::string unused_name(int n) {
  std::string name = fmt::format("q{}.ckpt", n);
  std::error_code unknown;
  for (int number = 2; std::filesystem::exists(name, unknown); ++number) {
    name = fmt::format("q{}-{}.ckpt", n, number);
  }
  return name;
}

void say_how_to_finish(const MergeArguments& arguments, const CheckpointStatus& status) {
  if (std::ranges::any_of(status.files, &FileStatus::running)) {
    return say("some of these files are still being written: merge them again later");
  }
  std::string gathered = arguments.output;
  if (gathered.empty()) {
    std::vector<std::string> words{"merge"};
    for (const std::string& file : arguments.files) {
      std::error_code unknown;
      if (file == "-" || !std::filesystem::is_regular_file(file, unknown))
        return;  // read only once
      words.push_back(as_argument(file));
    }
    gathered = unused_name(status.n);
    words.insert(words.end(), {"-o", gathered});
    say("to do the missing tasks here, gather the records with: " + command_to_copy(words));
  }
  std::vector<std::string> words{"resume", as_argument(gathered)};
  const auto was_a_shard = [](const RunSummary& run) { return !run.provenance.shard.empty(); };
  if (!arguments.output.empty() || std::ranges::any_of(status.runs, was_a_shard)) {
    words.insert(words.end(), {"--shard", "all"});
  }
  if (arguments.unique) words.emplace_back("--unique");
  if (arguments.verify) words.emplace_back("--verify");
  say(fmt::format("{} go on with: {}",
                  arguments.output.empty() ? "then" : "to do the missing tasks here,",
                  command_to_copy(words)));
}

// Throws Cancelled on a stop request.
int merge_files(const MergeArguments& arguments, Work& work) {
  CheckpointStatus status;
  const CountOutcome outcome =
      merge_checkpoints(read_files(arguments.files),
                        {.output = arguments.output,
                         .unique = arguments.unique,
                         .verify = arguments.verify,
                         .on_status = [&](const CheckpointStatus& found) { status = found; }},
                        work.options());
  work.bar().clear();
  if (arguments.json) {
    print_outcome_json(
        outcome, {.unique = arguments.unique, .verify = arguments.verify, .has_records = true});
  }
  if (outcome.stopped) throw Cancelled();
  if (arguments.markdown) print(merge_as_markdown(outcome, status, arguments.unique));
  if (!outcome.total) {
    say("incomplete: " + outcome.missing);
    say_how_to_finish(arguments, status);
    return exit_incomplete;
  }
  if (!arguments.json && !arguments.markdown) print(to_string(*outcome.total) + "\n");
  say(describe_finish(outcome, arguments.unique,
                      fmt::format("from all {} and {} of CPU time", counted(outcome.tasks, "task"),
                                  format_duration(status.cpu_seconds))));
  if (outcome.tasks_confirmed > 0) say(describe_confirmed(outcome));
  return exit_done;
}

int run_merge(const MergeArguments& arguments) {
  Work work(arguments.work);
  try {
    return merge_files(arguments, work);
  } catch (const Cancelled&) {
    return work.report_stop("the merge is incomplete");
  }
}

void declare_merge(CLI::App& app, MergeArguments& arguments) {
  add_files(app, arguments.files);
  add_unique(app, arguments.unique);
  add_verify(app, arguments.verify);
  app.add_option("-o,--output", arguments.output,
                 "Gather the records in one checkpoint that can be resumed")
      ->type_name("FILE")
      ->check(file_name());
  add_json(app, arguments.json);
  app.add_flag("--markdown", arguments.markdown,
               "Print a report to post: the total, its checks and the machines")
      ->excludes("--json");
  add_work(app, arguments.work);
}

const Registration merge_registration(
    {.position = 5,
     .name = "merge",
     .summary = "Add up checkpoints, and print the total once every task is present",
     .examples = "  nqueens merge q25-*.ckpt\n"
                 "  nqueens merge q25-*.ckpt --unique --verify\n"
                 "  nqueens merge q25-*.ckpt --markdown\n"
                 "  nqueens merge q25-*.ckpt -o q25.ckpt\n"},
    declare_merge, run_merge);

}  // namespace
}  // namespace nqueens::cli
