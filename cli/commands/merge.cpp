#include <fmt/chrono.h>
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <map>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "cli/counting/count_report.hpp"
#include "cli/options/common_options.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/long_counts.hpp"
#include "text/layout.hpp"

namespace nqueens::cli {
namespace {

struct MergeArguments {
  std::vector<std::string> files;
  MergeJob job;
  bool json = false;
  bool markdown = false;
  WorkArguments work;
};

// A machine is all the runs with one label and one CPU, summed up as if they were one.
std::string table_of_machines(const std::vector<RunSummary>& runs) {
  std::map<std::pair<std::string, std::string>, RunSummary> machines;
  double all_work = 0;
  for (const RunSummary& run : runs) {
    // The runs come by date, so the machine keeps the date of its first.
    const auto [entry, is_new] =
        machines.try_emplace({run.provenance.label, run.provenance.cpu}, run);
    all_work += run.fraction;
    if (is_new) continue;
    entry->second.tasks += run.tasks;
    entry->second.fraction += run.fraction;
    entry->second.cpu_seconds += run.cpu_seconds;
    entry->second.ended = std::max(entry->second.ended, run.ended);
  }
  Table table{
      {{"Machine", "CPU", "Share of the work", "Tasks", "CPU time", "From (UTC)", "To (UTC)"}},
      {0, 1, 5, 6}};
  const auto known = [](const std::string& text) { return text.empty() ? "not recorded" : text; };
  for (const auto& [name, machine] : machines) {
    table.rows.push_back(
        {known(name.first), known(name.second),
         format_percent(all_work > 0 ? machine.fraction / all_work : 0),
         std::to_string(machine.tasks), format_duration(machine.cpu_seconds),
         known(machine.provenance.date.substr(0, 10)),
         known(machine.ended ? fmt::format("{:%Y-%m-%d}", fmt::gmtime(*machine.ended)) : "")});
  }
  return lay_out(table, Style::markdown);
}

// A report to post: the total and its checks, and who computed it and when.
std::string merge_as_markdown(const CountOutcome& outcome, const CheckpointStatus& status,
                              bool unique) {
  Facts facts{{"Total", outcome.total ? describe_total(outcome, unique)
                                      : "not known yet, because " + status.missing}};
  for (const std::string& check : outcome.checks) facts.emplace_back("Check passed", check);
  if (outcome.total) {
    facts.emplace_back("Check passed",
                       fmt::format("all {} tasks have an intact record", status.tasks));
  }
  if (outcome.tasks_confirmed > 0) facts.emplace_back("Check passed", describe_confirmed(outcome));
  facts.emplace_back("CPU time", format_duration(status.cpu_seconds));
  facts.emplace_back("Method", "nqueens, " + describe_method(status));
  return fmt::format("## N-Queens, {}\n\n{}\n{}", describe_board(status.n, status.puzzle),
                     lay_out(facts, Style::markdown), table_of_machines(status.runs));
}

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
  std::filesystem::path gathered = arguments.job.output;
  std::string opening = "to do the missing tasks here,";
  if (gathered.empty()) {
    std::vector<std::string> words{"merge"};
    for (const std::string& file : arguments.files) {
      // No command can be offered for a pipe, which cannot be read a second time.
      std::error_code unknown;
      if (file == "-" || !std::filesystem::is_regular_file(file, unknown)) return;
      words.push_back(as_argument(file));
    }
    gathered = unused_name(status.n);
    words.insert(words.end(), {"-o", gathered.string()});
    say(std::exchange(opening, "then") + " gather the records with: " + command_to_copy(words));
  }
  std::vector<std::string> words{"resume", as_argument(gathered), "--shard", "all"};
  if (arguments.job.unique) words.emplace_back("--unique");
  if (arguments.job.verify) words.emplace_back("--verify");
  say(opening + " go on with: " + command_to_copy(words));
}

int run_merge(const MergeArguments& arguments) {
  Work work(arguments.work);
  CheckpointStatus status;
  MergeJob job = arguments.job;
  job.on_status = [&](const CheckpointStatus& found) { status = found; };
  CountOutcome outcome;
  try {
    outcome = merge_checkpoints(read_files(arguments.files), job, work.options);
  } catch (const Cancelled&) {
    return work.report_stop("the merge is incomplete");
  }
  work.bar.clear();
  if (arguments.json) {
    Json object = outcome_as_json(outcome, job.unique, job.verify);
    object["tasks_confirmed"] = outcome.tasks_confirmed;
    print_json(object);
  }
  if (outcome.stopped) return work.report_stop("the merge is incomplete");
  if (arguments.markdown) print(merge_as_markdown(outcome, status, job.unique));
  if (!outcome.total) {
    say("incomplete: " + outcome.missing);
    say_how_to_finish(arguments, status);
    return exit_incomplete;
  }
  if (!arguments.json && !arguments.markdown) print(to_string(*outcome.total) + "\n");
  say(describe_finish(outcome, job.unique,
                      fmt::format("from all {} and {} of CPU time", counted(outcome.tasks, "task"),
                                  format_duration(status.cpu_seconds))));
  if (outcome.tasks_confirmed > 0) say(describe_confirmed(outcome));
  return exit_done;
}

void declare_merge(CLI::App& app, MergeArguments& arguments) {
  add_files(app, arguments.files);
  add_unique_and_verify(app, arguments.job.unique, arguments.job.verify);
  add_value(app, "-o,--output FILE", arguments.job.output, parse_checkpoint_name,
            "Gather the records in one checkpoint that can be resumed");
  add_json(app, arguments.json);
  app.add_flag("--markdown", arguments.markdown,
               "Print a report to post: the total, its checks and the machines")
      ->excludes("--json");
  add_counting_work(app, arguments.work);
}

const Registration merge_registration(
    {.name = "merge",
     .summary = "Add up checkpoints, and print the total once every task is present",
     .examples = "  $ nqueens merge q25-*.ckpt\n"
                 "  $ nqueens merge q25-*.ckpt --unique --verify\n"
                 "  $ nqueens merge q25-*.ckpt --markdown\n"
                 "  $ nqueens merge q25-*.ckpt -o q25.ckpt\n"},
    declare_merge, run_merge);

}  // namespace
}  // namespace nqueens::cli
