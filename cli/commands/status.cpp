#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/counting/hints.hpp"
#include "cli/counting/own_counts.hpp"
#include "cli/counting/saved_job.hpp"
#include "cli/counting/status_report.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/work.hpp"
#include "cli/terminal/output.hpp"
#include "text/escape.hpp"

namespace nqueens::cli {
namespace {

struct StatusArguments {
  std::vector<std::string> files;
  bool json = false;
  WorkArguments work;
};

std::string how_to_resume(const std::filesystem::path& path) {
  return "\ngo on with: " + command_to_copy({"resume", as_argument(path)}) + '\n';
}

void show_count(const std::vector<std::filesystem::path>& files, bool json,
                const Options& options) {
  const CheckpointStatus status = checkpoint_status(files, options);
  if (json) return print_json(status_as_json(status));
  const FileStatus& first = status.files.front();
  const bool can_resume = files.size() == 1 && first.tasks_done < first.tasks && !first.running &&
                          first.path != "/dev/stdin" &&
                          std::filesystem::is_regular_file(first.path);
  print(status_as_text(status) + (can_resume ? how_to_resume(first.path) : ""));
}

// A job does its counts one after another, so at most one is under way. That one is shown.
void show_job(const std::filesystem::path& folder, bool json, const Options& options) {
  const std::string question =
      fmt::format("count {}", fmt::join(read_saved_job(folder).question, " "));
  std::optional<CheckpointStatus> shown;
  int finished = 0;
  for (const std::filesystem::path& file : checkpoints_in(folder)) {
    CheckpointStatus status = checkpoint_status({file}, options);
    finished += status.tasks_done == status.tasks ? 1 : 0;
    if (!shown || shown->tasks_done == shown->tasks) shown = std::move(status);
  }
  if (shown) shown->total.reset();  // it is not the job's answer
  const bool running = is_running(folder);
  if (json) {
    Json object = shown ? status_as_json(*shown) : Json{{"seconds_left", nullptr}};
    object.update({{"complete", false},
                   {"running", running},
                   {"job", question},
                   {"counts_finished", finished}});
    return print_json(object);
  }
  print(fmt::format(
      "{}: {} is {}, with {} of its counts finished\n{}{}", printable(folder.string()),
      printable(question), running ? "running" : "not running", finished,
      shown ? "The figures below are for the one under way alone, and others may follow it.\n\n" +
                  status_as_text(*shown)
            : "",
      running ? "" : how_to_resume(folder)));
}

// One job that cannot be read must not hide the others.
int show_own_jobs(bool json, const Options& options) {
  const std::vector<std::filesystem::path> jobs = own_jobs();
  if (jobs.empty()) say(fmt::format("there is no unfinished count in '{}'", own_folder().string()));
  for (const std::filesystem::path& job : jobs) {
    if (!json && job != jobs.front()) print("\n\n");
    try {
      is_job_folder(job) ? show_job(job, json, options) : show_count({job}, json, options);
    } catch (const std::invalid_argument& error) {
      say(error.what());
    }
  }
  return exit_done;
}

int run_status(const StatusArguments& arguments) {
  Work work(arguments.work);
  try {
    if (arguments.files.empty()) return show_own_jobs(arguments.json, work.options());
    if (arguments.files.size() == 1 && is_job_folder(arguments.files[0])) {
      show_job(arguments.files[0], arguments.json, work.options());
    } else {
      show_count(read_files(arguments.files), arguments.json, work.options());
    }
    return exit_done;
  } catch (const Cancelled&) {
    return work.report_stop("the files had not all been read");
  }
}

void declare_status(CLI::App& app, StatusArguments& arguments) {
  add_files(app, arguments.files)
      ->description("Checkpoints of one count (default: each that a count has kept by itself)");
  add_json(app, arguments.json);
  add_timeout(app);
}

const Registration status_registration(
    {.position = 5,
     .name = "status",
     .summary = "Show how far a count has come, whether it is running, and when it will end",
     .examples = "  nqueens status\n"
                 "  nqueens status q25-*.ckpt\n"
                 "  nqueens status q25-*.ckpt --json\n"},
    declare_status, run_status);

}  // namespace
}  // namespace nqueens::cli
