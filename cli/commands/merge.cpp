#include <fmt/format.h>

#include "cli/counting/count_report.hpp"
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
  WorkArguments work;
};

// Throws Cancelled on a stop request.
int merge_files(const MergeArguments& arguments, Work& work) {
  const CountOutcome outcome = merge_checkpoints(
      read_files(arguments.files),
      {.output = arguments.output, .unique = arguments.unique, .verify = arguments.verify},
      work.options());
  work.bar().clear();
  if (!outcome.stopped && outcome.missing.empty()) say(describe_confirmed(outcome));
  if (arguments.json) {
    print_outcome_json(
        outcome, {.unique = arguments.unique, .verify = arguments.verify, .has_records = true});
  } else if (outcome.total) {
    print(to_string(*outcome.total) + "\n");
  }
  if (outcome.stopped) throw Cancelled();
  if (outcome.total) return exit_done;
  say("incomplete: " + outcome.missing);
  say(arguments.output.empty()
          ? "finish the shards, or merge with -o FILE and resume with 'count --checkpoint FILE'"
          : fmt::format("'count' will resume from '{}' with --checkpoint", arguments.output));
  return exit_incomplete;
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
                 "Gather the records in one checkpoint that 'count' resumes")
      ->type_name("FILE")
      ->check(file_name());
  add_json(app, arguments.json);
  add_work(app, arguments.work);
}

const Registration merge_registration(
    {.position = 5,
     .name = "merge",
     .summary = "Add up checkpoints, and print the total once every task is present",
     .examples = "  nqueens merge q25-*.ckpt\n"
                 "  nqueens merge q25-*.ckpt --unique --verify\n"
                 "  nqueens merge q25-*.ckpt -o q25.ckpt\n"},
    declare_merge, run_merge);

}  // namespace
}  // namespace nqueens::cli
