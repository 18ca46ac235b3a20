#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "cli/common_options.hpp"
#include "cli/count_report.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "cli/values.hpp"
#include "parallel/checkpoint/merge.hpp"
#include "parallel/verify.hpp"

namespace nqueens::cli {
namespace {

constexpr auto no_limit = std::numeric_limits<std::uint64_t>::max();

struct Sample {
  std::uint64_t size;
  std::uint64_t seed;
};

// The seed is fresh by default: whoever wrote the records must not know which will be checked.
Sample read_sample(const Arguments& arguments) {
  const std::string size = arguments.text("--sample").value_or("100");
  const auto seed = arguments.text("--seed");
  return {size == "all" ? no_limit : parse_number("--sample, unless 'all',", size, 1, no_limit),
          seed ? parse_number("--seed", *seed, 0, no_limit) : random_seed()};
}

// Throws Cancelled on a stop request, unless a mismatch has settled the matter.
int audit_files(const Arguments& arguments, CountSettings settings, ProgressBar& bar) {
  const Sample sample = read_sample(arguments);
  const auto [plan, ledger] =
      checkpoint::merge(read_files(arguments), settings.notice, settings.stop);
  if (!ledger.is_complete()) say(checkpoint::describe_missing(ledger));
  if (ledger.size() == 0 && !ledger.is_complete()) {
    say("there are no records to audit");
    return exit_incomplete;
  }
  std::vector<TaskId> tasks = shuffled_tasks(ledger, sample.seed);
  tasks.resize(std::min<std::uint64_t>(tasks.size(), sample.size));
  std::ranges::sort(tasks);  // neighbours share a worker's caches

  const int n = plan->problem().n;
  settings.progress = [&](const CountProgress& progress) { show_progress(bar, n, progress); };
  const Audit found = audit(ledger, tasks, settings);
  bar.clear();
  if (found.stopped && found.mismatches.empty()) throw Cancelled();
  for (const std::string& mismatch : found.mismatches) print(mismatch + "\n");
  print(fmt::format(
      "{}: recomputed {} of {} records with {} code (seed {}): {}\n",
      checkpoint::describe(plan->problem()), found.checked, ledger.size(), settings.simd.name,
      sample.seed,
      found.mismatches.empty() ? "all agree" : fmt::format("{} wrong", found.mismatches.size())));
  return found.mismatches.empty() ? exit_done : exit_no;
}

int run(const Arguments& arguments) {
  const Interrupt interrupt(read_timeout(arguments));
  ProgressBar bar(arguments);
  try {
    return audit_files(
        arguments,
        {.threads = read_threads(arguments),
         .memory = read_memory(arguments),
         .simd = arguments.has("--simd") ? read_simd(arguments) : Simd::best().opposite(),
         .stop = interrupt.token(),
         .notice = [&](const std::string& text) { bar.say(text); }},
        bar);
  } catch (const Cancelled&) {
    bar.say(fmt::format("{}: the audit is incomplete, with no mismatch so far", interrupt.cause()));
    return interrupt.exit_status();
  }
}

const Registration registration({
    .position = 6,
    .name = "audit",
    .summary = "Recompute a sample of a checkpoint's records with other code",
    .options = {files_option,
                {"--sample", "K", "How many records, or 'all' (default: 100)"},
                {"--seed", "S", "Picks the sample (default: a fresh seed, which is printed)"},
                {"--simd", "NAME", "The code that recomputes (default: scalar)"},
                memory_option,
                threads_option,
                timeout_option,
                progress_option,
                no_progress_option},
    .examples = "  nqueens audit q23.ckpt\n"
                "  nqueens audit q25-*.ckpt --sample 20 --seed 7\n",
    .run = run,
});

}  // namespace
}  // namespace nqueens::cli
