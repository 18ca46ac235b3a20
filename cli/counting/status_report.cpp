#include "cli/counting/status_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <map>
#include <utility>

#include "cli/counting/count_report.hpp"
#include "cli/terminal/calendar.hpp"
#include "text/escape.hpp"
#include "text/layout.hpp"
#include "text/units.hpp"

namespace nqueens::cli {
namespace {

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
    text += "finished";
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

// The files are taken to run side by side, so the slowest decides.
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
  return time ? Json(format_utc_time(*time)) : Json();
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
    table.rows.push_back({known(name.first), known(name.second),
                          format_percent(all_work > 0 ? machine.fraction / all_work : 0),
                          std::to_string(machine.tasks), format_duration(machine.cpu_seconds),
                          known(day_of(machine.provenance.date)),
                          known(machine.ended ? day_of(format_utc_time(*machine.ended)) : "")});
  }
  return lay_out(table, Style::markdown);
}

std::string describe_method(const CheckpointStatus& status) {
  return fmt::format("{}, plan {}",
                     status.symmetry ? to_string(*status.symmetry) : to_string(status.engine),
                     status.plan);
}

}  // namespace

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

}  // namespace nqueens::cli
