#include "parallel/checkpoint/merge.hpp"

#include <fmt/format.h>

#include "cli/common_options.hpp"
#include "cli/count_report.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"

namespace nqueens::cli {
namespace {

// Throws Cancelled on a stop request.
int merge_files(const Arguments& arguments, CountSettings settings, ProgressBar& bar) {
  const std::filesystem::path output = read_checkpoint_path(arguments, "--output");
  const auto merged = checkpoint::merge(read_files(arguments), settings.notice, settings.stop);
  const int n = merged.plan->problem().n;
  validate_count(merged.plan->problem(), settings);
  if (!output.empty()) checkpoint::save(merged.ledger, output, settings.stop);

  settings.progress = [&](const CountProgress& progress) { show_progress(bar, n, progress); };
  const CountOutcome outcome = outcome_of(merged.ledger, settings);
  bar.clear();
  if (arguments.has("--json")) {
    print(outcome_as_json(n, settings, outcome));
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

int run(const Arguments& arguments) {
  const Interrupt interrupt(read_timeout(arguments));
  ProgressBar bar(arguments);
  try {
    return merge_files(arguments,
                       {.threads = read_threads(arguments),
                        .memory = read_memory(arguments),
                        .simd = read_simd(arguments),
                        .unique = arguments.has("--unique"),
                        .verify = arguments.has("--verify"),
                        .stop = interrupt.token(),
                        .notice = [&](const std::string& text) { bar.say(text); }},
                       bar);
  } catch (const Cancelled&) {
    bar.say(fmt::format("{}: the merge is incomplete", interrupt.cause()));
    return interrupt.exit_status();
  }
}

const Registration registration({
    .position = 5,
    .name = "merge",
    .summary = "Add up checkpoints, and print the total once every task is present",
    .options = {files_option,
                unique_option,
                verify_option,
                {"-o,--output", "FILE",
                 "Gather the records in one checkpoint that 'count' resumes"},
                json_option,
                memory_option,
                threads_option,
                simd_option,
                timeout_option,
                progress_option,
                no_progress_option},
    .examples = "  nqueens merge q25-*.ckpt\n"
                "  nqueens merge q25-*.ckpt --unique --verify\n"
                "  nqueens merge q25-*.ckpt -o q25.ckpt\n",
    .run = run,
});

}  // namespace
}  // namespace nqueens::cli
