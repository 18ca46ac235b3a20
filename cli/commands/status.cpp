#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "bench/report/text/layout.hpp"
#include "cli/counting/count_report.hpp"
#include "cli/options/common_options.hpp"
#include "cli/options/work.hpp"
#include "cli/terminal/json.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens::cli {
namespace {

struct StatusArguments {
  std::vector<std::string> files;
  bool json = false;
  WorkArguments work;
};

void print_status_json(const CheckpointStatus& status) {
  Json runs = Json::array();
  for (const RunSummary& run : status.runs) {
    runs.push_back({{"id", run.id},
                    {"label", run.provenance.label},
                    {"release", run.provenance.release},
                    {"cpu", run.provenance.cpu},
                    {"simd", run.provenance.simd},
                    {"date", run.provenance.date},
                    {"shard", run.provenance.shard},
                    {"tasks", run.tasks},
                    {"cpu_seconds", to_microsecond(run.cpu_seconds)}});
  }
  const auto& left = status.cpu_seconds_left;
  print_json({{"n", status.n},
              {"puzzle", status.puzzle},
              {"engine", to_string(status.engine)},
              {"plan", status.plan},
              {"complete", status.tasks_done == status.tasks},
              {"fraction", status.fraction},
              {"cpu_seconds", to_microsecond(status.cpu_seconds)},
              {"cpu_seconds_left", left ? Json(to_microsecond(*left)) : Json()},
              {"tasks", status.tasks},
              {"tasks_done", status.tasks_done},
              {"tasks_confirmed", status.tasks_confirmed},
              {"missing", status.missing},
              {"runs", runs}});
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

std::string status_as_text(const CheckpointStatus& status) {
  const bool complete = status.tasks_done == status.tasks;
  // Rounded down, so that only a finished count shows 100%.
  const double percent = complete ? 100 : std::min(std::floor(status.fraction * 1e4) / 100, 99.99);
  std::string text = fmt::format(
      "{} ({}, plan {}): {:.2f}% of the work is done\n"
      "{} of {} tasks are done, and {} confirmed by two separate runs\n",
      describe_board(status.n, status.puzzle), to_string(status.engine), status.plan, percent,
      status.tasks_done, status.tasks, status.tasks_confirmed);
  if (status.tasks_done > 0) {
    text += fmt::format("CPU time: {} spent", format_duration(status.cpu_seconds));
    if (!complete && status.cpu_seconds_left) {
      const double left = *status.cpu_seconds_left;
      text += fmt::format(", {}{} left", left < 0.001 ? "" : "about ", format_duration(left));
    }
    text += '\n';
  }
  if (!complete) text += status.missing + '\n';
  if (!status.runs.empty()) text += '\n' + table_of_runs(status.runs);
  return text;
}

int run_status(const StatusArguments& arguments) {
  Work work(arguments.work);
  try {
    const CheckpointStatus status = checkpoint_status(read_files(arguments.files), work.options());
    if (arguments.json) {
      print_status_json(status);
    } else {
      print(status_as_text(status));
    }
    return exit_done;
  } catch (const Cancelled&) {
    return work.report_stop("the files had not all been read");
  }
}

void declare_status(CLI::App& app, StatusArguments& arguments) {
  add_files(app, arguments.files);
  add_json(app, arguments.json);
  add_timeout(app, arguments.work.timeout);
}

const Registration status_registration(
    {.position = 5,
     .name = "status",
     .summary = "Show how far the count in some checkpoints has come, and who ran it",
     .examples = "  nqueens status q25-*.ckpt\n"
                 "  nqueens status q25-*.ckpt --json\n"},
    declare_status, run_status);

}  // namespace
}  // namespace nqueens::cli
