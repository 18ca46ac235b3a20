#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/counting/count_report.hpp"
#include "cli/counting/own_counts.hpp"
#include "cli/options/common_options.hpp"
#include "cli/terminal/calendar.hpp"
#include "cli/terminal/output.hpp"
#include "text/escape.hpp"
#include "text/layout.hpp"

namespace nqueens::cli {
namespace {

struct StatusArguments {
  std::vector<std::string> files;
  bool json = false;
};

bool is_finished(const FileStatus& file) { return file.tasks_done == file.tasks; }

// Rounded down, so that only finished work shows 100%.
std::string percent_done(double fraction, bool finished) {
  return fmt::format("{:.2f}%", finished ? 100 : std::min(std::floor(fraction * 1e4) / 100, 99.99));
}

// Text from a file may hold line breaks or a terminal's commands. They are shown as escapes.
std::string run_cell(const std::string& text) {
  const std::string quoted = fmt::format("{:?}", text);
  return text.empty() ? "-" : quoted.substr(1, quoted.size() - 2);
}

std::string table_of_runs(const std::vector<RunSummary>& runs) {
  Table table{{{"run", "started", "tasks", "CPU time", "shard", "release", "simd", "CPU", "label"}},
              {0, 1, 2, 3, 4, 5, 6, 7, 8}};
  for (const RunSummary& run : runs) {
    const Provenance& made = run.provenance;
    table.rows.push_back({run.id.empty() ? "(format 1)" : run.id, run_cell(made.date),
                          std::to_string(run.tasks), format_duration(run.cpu_seconds),
                          run_cell(made.shard), run_cell(made.release), run_cell(made.simd),
                          run_cell(made.cpu), run_cell(made.label)});
  }
  return lay_out(table, Style::terminal);
}

std::string describe_file(const FileStatus& file) {
  std::string text = printable(file.path.string()) + ": ";
  if (file.shard) text += "shard " + to_string(*file.shard) + " is ";
  if (is_finished(file)) {
    text += file.tasks_here < file.tasks ? "finished, but only together with the other files"
                                         : "finished";
    if (file.running) text += ", and still in use";
  } else {
    text += fmt::format("{}, at {} ({} of {} tasks)", file.running ? "running" : "not running",
                        percent_done(file.fraction, false), file.tasks_done, file.tasks);
  }
  text += '\n';
  if (file.last_record) {
    const double age = std::difftime(std::time(nullptr), *file.last_record);
    text += fmt::format("  last record: {}, {} ago\n", format_local_time(*file.last_record),
                        format_duration(std::max(age, 1.0)));
  }
  if (is_finished(file) || !file.seconds_left) return text;
  const double left = std::max(*file.seconds_left, 1.0);
  return text + fmt::format("  about {} left at its recent pace{}\n", format_duration(left),
                            file.running ? ", until " + format_time_after(left) : "");
}

std::string status_as_text(const CheckpointStatus& status) {
  const bool complete = status.tasks_done == status.tasks;
  std::string text =
      fmt::format("{} ({}): {} of the work is done\n", describe_board(status.n, status.puzzle),
                  describe_method(status), percent_done(status.fraction, complete));
  if (status.total)
    text += fmt::format("the count is finished, and its total is {}\n", to_string(*status.total));
  text += fmt::format("{} of {} tasks are done", status.tasks_done, status.tasks);
  if (status.tasks_confirmed > 0) {
    text += fmt::format(", and {} confirmed by two separate runs", status.tasks_confirmed);
  }
  text += '\n';
  // One shard's file lacks the other shards by design, and their work is not left to it.
  const bool is_one_shard = status.files.size() == 1 && status.files[0].shard;
  if (status.tasks_done > 0) {
    text += fmt::format("CPU time: {} spent", format_duration(status.cpu_seconds));
    if (!complete && !is_one_shard && status.cpu_seconds_left) {
      const double left = *status.cpu_seconds_left;
      text += fmt::format(", {}{} left", left < 0.001 ? "" : "about ", format_duration(left));
    }
    text += '\n';
  }
  if (!complete && !is_one_shard) text += status.missing + '\n';
  std::string files;
  for (const FileStatus& file : status.files) files += describe_file(file);
  text = is_one_shard && !complete ? files + "\nof the whole count, " + text : text + '\n' + files;
  return status.runs.empty() ? text : text + '\n' + table_of_runs(status.runs);
}

// The files' counts are assumed to run at the same time, so the slowest of them decides.
std::optional<double> seconds_left(const CheckpointStatus& status) {
  if (status.tasks_done == status.tasks) return 0;
  std::optional<double> longest;
  for (const FileStatus& file : status.files) {
    if (!file.seconds_left) return std::nullopt;
    longest = std::max(longest, file.seconds_left);
  }
  // Finished shards do not say how long the absent ones will take.
  return status.files.size() > 1 && longest == 0 ? std::nullopt : longest;
}

Json seconds_or_null(std::optional<double> seconds) {
  return seconds ? Json(to_microsecond(*seconds)) : Json();
}

Json date_or_null(std::optional<std::time_t> time) {
  return time ? Json(fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(*time))) : Json();
}

Json file_as_json(const FileStatus& file) {
  return {{"file", file.path.string()},
          {"shard", file.shard ? to_string(*file.shard) : ""},
          {"label", file.label},
          {"finished", is_finished(file)},
          {"running", file.running},
          {"fraction", file.fraction},
          {"tasks", file.tasks},
          {"tasks_done", file.tasks_done},
          {"last_record", date_or_null(file.last_record)},
          {"seconds_left", seconds_or_null(file.seconds_left)}};
}

Json run_as_json(const RunSummary& run) {
  return {{"id", run.id},
          {"label", run.provenance.label},
          {"release", run.provenance.release},
          {"cpu", run.provenance.cpu},
          {"simd", run.provenance.simd},
          {"date", run.provenance.date},
          {"shard", run.provenance.shard},
          {"tasks", run.tasks},
          {"cpu_seconds", to_microsecond(run.cpu_seconds)}};
}

Json status_as_json(const CheckpointStatus& status) {
  Json files = Json::array();
  Json runs = Json::array();
  std::optional<std::time_t> last_record;
  for (const FileStatus& file : status.files) {
    files.push_back(file_as_json(file));
    last_record = std::max(last_record, file.last_record);
  }
  for (const RunSummary& run : status.runs) runs.push_back(run_as_json(run));
  Json object{{"n", status.n},
              {"puzzle", status.puzzle},
              {"engine", to_string(status.engine)},
              {"plan", status.plan},
              {"complete", status.tasks_done == status.tasks}};
  if (status.total) object["count"] = to_string(*status.total);
  if (status.symmetry) object["symmetry"] = to_string(*status.symmetry);
  object.update({{"running", std::ranges::any_of(status.files, &FileStatus::running)},
                 {"last_record", date_or_null(last_record)},
                 {"seconds_left", seconds_or_null(seconds_left(status))},
                 {"fraction", status.fraction},
                 {"cpu_seconds", to_microsecond(status.cpu_seconds)},
                 {"cpu_seconds_left", seconds_or_null(status.cpu_seconds_left)},
                 {"tasks", status.tasks},
                 {"tasks_done", status.tasks_done},
                 {"tasks_confirmed", status.tasks_confirmed},
                 {"missing", status.missing},
                 {"files", files},
                 {"runs", runs}});
  return object;
}

std::string how_to_resume(const std::filesystem::path& path) {
  return "\ngo on with: " + command_to_copy({"resume", as_argument(path)}) + '\n';
}

void show_count(const std::vector<std::filesystem::path>& files, bool json,
                const Options& options) {
  const CheckpointStatus status = checkpoint_status(files, options);
  if (json) return print_json(status_as_json(status));
  const FileStatus& first = status.files.front();
  const bool can_resume = files.size() == 1 && !is_finished(first) && !first.running &&
                          first.path != "/dev/stdin" &&
                          std::filesystem::is_regular_file(first.path);
  print(status_as_text(status) + (can_resume ? how_to_resume(first.path) : ""));
}

// A job does its counts one after another, so at most one is under way. That one is shown.
void show_job(const std::filesystem::path& folder, bool json, const Options& options) {
  const std::string question =
      fmt::format("count {}", fmt::join(SavedJob::read(folder).question, " "));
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
  int status = exit_done;
  for (const std::filesystem::path& job : jobs) {
    if (!json && job != jobs.front()) print("\n\n");
    try {
      is_job_folder(job) ? show_job(job, json, options) : show_count({job}, json, options);
    } catch (const std::invalid_argument& error) {
      say(error.what());
    } catch (const VerificationError& error) {
      say(error.what());
      status = exit_no;
    }
  }
  return status;
}

int run_status(const StatusArguments& arguments) {
  Work work(WorkArguments{});
  try {
    if (arguments.files.empty()) return show_own_jobs(arguments.json, work.options);
    if (arguments.files.size() == 1 && is_job_folder(arguments.files[0])) {
      show_job(arguments.files[0], arguments.json, work.options);
    } else {
      show_count(read_files(arguments.files), arguments.json, work.options);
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
    {.name = "status",
     .summary = "Show how far a count has come, whether it is running, and when it will end",
     .examples = "  $ nqueens status\n"
                 "  $ nqueens status q25-*.ckpt\n"
                 "  $ nqueens status q25-*.ckpt --json\n"},
    declare_status, run_status);

}  // namespace
}  // namespace nqueens::cli
