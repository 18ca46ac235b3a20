#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "cli/common_options.hpp"
#include "cli/count_report.hpp"
#include "cli/interrupt.hpp"
#include "cli/output.hpp"
#include "cli/validators.hpp"
#include "cli/values.hpp"
#include "parallel/checkpoint/merge.hpp"
#include "parallel/verify.hpp"

namespace nqueens::cli {
namespace {

struct AuditArguments {
  std::vector<std::string> files;
  std::uint64_t sample = 100;
  std::optional<std::uint64_t> seed;
  WorkOptions work;
};

// Throws Cancelled on a stop request, unless a mismatch has settled the matter.
int audit_files(const AuditArguments& arguments, CountSettings settings, ProgressBar& bar) {
  // The seed is fresh by default: whoever wrote the records must not know which will be checked.
  const std::uint64_t seed = arguments.seed ? *arguments.seed : random_seed();
  const auto [plan, ledger] =
      checkpoint::merge(read_files(arguments.files), settings.notice, settings.stop);
  if (!ledger.is_complete()) say(checkpoint::describe_missing(ledger));
  if (ledger.size() == 0 && !ledger.is_complete()) {
    say("there are no records to audit");
    return exit_incomplete;
  }
  std::vector<TaskId> tasks = shuffled_tasks(ledger, seed);
  tasks.resize(std::min<std::uint64_t>(tasks.size(), arguments.sample));
  std::ranges::sort(tasks);  // neighbours share a worker's caches

  const int n = plan->problem().n;
  settings.progress = [&](const CountProgress& progress) { show_progress(bar, n, progress); };
  const Audit found = audit(ledger, tasks, settings);
  bar.clear();
  if (found.stopped && found.mismatches.empty()) throw Cancelled();
  for (const std::string& mismatch : found.mismatches) print(mismatch + "\n");
  print(fmt::format(
      "{}: recomputed {} of {} records with {} code (seed {}): {}\n",
      checkpoint::describe(plan->problem()), found.checked, ledger.size(), settings.simd.name, seed,
      found.mismatches.empty() ? "all agree" : fmt::format("{} wrong", found.mismatches.size())));
  return found.mismatches.empty() ? exit_done : exit_no;
}

int run_audit(const AuditArguments& arguments) {
  const Interrupt interrupt(arguments.work.timeout);
  ProgressBar bar(arguments.work.progress);
  try {
    return audit_files(arguments,
                       {.threads = arguments.work.threads,
                        .memory = arguments.work.memory,
                        .simd = arguments.work.simd.empty() ? Simd::best().opposite()
                                                            : Simd::named(arguments.work.simd),
                        .stop = interrupt.token(),
                        .notice = [&](const std::string& text) { bar.say(text); }},
                       bar);
  } catch (const Cancelled&) {
    bar.say(fmt::format("{}: the audit is incomplete, with no mismatch so far", interrupt.cause()));
    return interrupt.exit_status();
  }
}

void declare_audit(CLI::App& app, AuditArguments& arguments) {
  add_files(app, arguments.files);
  const auto store_sample = [&](const std::string& text) {
    constexpr auto all = std::numeric_limits<std::uint64_t>::max();
    arguments.sample = text == "all" ? all : parse_number("--sample, unless 'all',", text, 1, all);
  };
  app.add_option_function<std::string>("--sample", store_sample,
                                       "How many records, or 'all' (default: 100)")
      ->type_name("K");
  app.add_option("--seed", arguments.seed,
                 "Picks the sample (default: a fresh seed, which is printed)")
      ->type_name("S")
      ->transform(whole_number());
  add_work(app, arguments.work);
  app.get_option("--simd")->description("The code that recomputes (default: scalar)");
}

const Registration audit_registration(
    {.position = 6,
     .name = "audit",
     .summary = "Recompute a sample of a checkpoint's records with other code",
     .examples = "  nqueens audit q23.ckpt\n"
                 "  nqueens audit q25-*.ckpt --sample 20 --seed 7\n"},
    declare_audit, run_audit);

}  // namespace
}  // namespace nqueens::cli
