#include "parallel/checkpoint/merge.hpp"

#include <fmt/format.h>

#include "cli/common_options.hpp"
#include "cli/count_report.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "cli/validators.hpp"

namespace nqueens::cli {
namespace {

struct MergeArguments {
  std::vector<std::string> files;
  bool unique = false;
  bool verify = false;
  std::string output;
  bool json = false;
  WorkOptions work;
};

// Throws Cancelled on a stop request.
int merge_files(const MergeArguments& arguments, CountSettings settings, ProgressBar& bar) {
  const std::filesystem::path output = arguments.output;
  const auto merged =
      checkpoint::merge(read_files(arguments.files), settings.notice, settings.stop);
  const int n = merged.plan->problem().n;
  validate_count(merged.plan->problem(), settings);
  if (!output.empty()) checkpoint::save(merged.ledger, output, settings.stop);

  settings.progress = [&](const CountProgress& progress) { show_progress(bar, n, progress); };
  const CountOutcome outcome = outcome_of(merged.ledger, settings);
  bar.clear();
  if (arguments.json) {
    print_outcome_json(n, settings, outcome);
  } else if (outcome.complete) {
    print(to_string(outcome.sum) + "\n");
  }
  if (outcome.stopped) throw Cancelled();
  if (outcome.complete) return exit_done;
  say("incomplete: " + checkpoint::describe_missing(merged.ledger));
  say(output.empty()
          ? "finish the shards, or merge with -o FILE and resume with 'count --checkpoint FILE'"
          : fmt::format("'count' will resume from '{}' with --checkpoint", output.string()));
  return exit_incomplete;
}

int run_merge(const MergeArguments& arguments) {
  const Interrupt interrupt(arguments.work.timeout);
  ProgressBar bar(arguments.work.progress);
  try {
    return merge_files(arguments,
                       {.threads = arguments.work.threads,
                        .memory = arguments.work.memory,
                        .simd = Simd::named(arguments.work.simd),
                        .unique = arguments.unique,
                        .verify = arguments.verify,
                        .stop = interrupt.token(),
                        .notice = [&](const std::string& text) { bar.say(text); }},
                       bar);
  } catch (const Cancelled&) {
    bar.say(fmt::format("{}: the merge is incomplete", interrupt.cause()));
    return interrupt.exit_status();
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
