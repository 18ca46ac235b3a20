#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <limits>
#include <string>
#include <vector>

#include "cli/counting/count_report.hpp"
#include "cli/options/common_options.hpp"
#include "cli/terminal/output.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens::cli {
namespace {

struct AuditArguments {
  std::vector<std::string> files;
  AuditJob audit;
  bool json = false;
  WorkArguments work;
};

// A number, or a line of sha256sum's, whose first 16 digits become the number.
std::uint64_t parse_audit_seed(const std::string& text) {
  constexpr std::size_t hash_digits = 64;
  const std::string word = text.substr(0, text.find(' '));
  if (word.size() == hash_digits &&
      word.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos) {
    return std::stoull(word.substr(0, 16), nullptr, 16);
  }
  return any_number(text, "--seed, unless a SHA-256 hash,");
}

std::uint64_t parse_sample_size(const std::string& text) {
  constexpr auto all = std::numeric_limits<std::uint64_t>::max();
  return text == "all" ? all : parse_number("--sample, unless 'all',", text, 1, all);
}

std::string describe_forecast(const AuditForecast& forecast) {
  // Figures below a second would mislead, because the time to start up is not in them.
  const std::string time =
      forecast.high_seconds < 1
          ? "under a second"
          : format_duration(forecast.low_seconds) + " to " + format_duration(forecast.high_seconds);
  return fmt::format("recomputing {} with {}: expect {} on {}", counted(forecast.records, "record"),
                     forecast.code, time, counted(forecast.threads, "thread"));
}

bool had_no_records(const AuditReport& report) {
  return report.tasks_done == 0 && report.tasks != 0;
}

void print_audit_json(const AuditReport& report) {
  Json mismatches = Json::array();
  for (const Mismatch& each : report.mismatches) {
    mismatches.push_back({{"task", each.task},
                          {"recorded", to_string(each.recorded)},
                          {"computed", to_string(each.computed)},
                          {"file", each.file},
                          {"line", each.line},
                          {"run", each.run},
                          {"label", each.label}});
  }
  // The seed is a string, like a count: many JSON readers round a number above 2^53.
  print_json({{"n", report.n},
              {"passed", report.mismatches.empty() && !had_no_records(report)},
              {"simd", report.simd},
              {"seed", report.seed ? Json(std::to_string(*report.seed)) : Json()},
              {"tasks", report.tasks},
              {"tasks_done", report.tasks_done},
              {"checked", report.checked.size()},
              {"checked_tasks", report.checked},
              {"mismatches", mismatches}});
}

void print_audit_text(const AuditReport& report) {
  for (const Mismatch& each : report.mismatches) {
    print(fmt::format(
        "task {} ('{}' line {}) has the value {}, but {} code gives {}{}\n", each.task, each.file,
        each.line, to_string(each.recorded), report.simd, to_string(each.computed),
        each.run.empty() ? "" : fmt::format(" (run {}, {:?})", each.run, each.label)));
  }
  print(fmt::format(
      "{}: recomputed {} of {} records with {} code{}: {}\n",
      describe_board(report.n, report.puzzle), report.checked.size(), report.tasks_done,
      report.simd, report.seed ? fmt::format(" (seed {})", *report.seed) : "",
      report.mismatches.empty() ? "all agree" : fmt::format("{} wrong", report.mismatches.size())));
}

int run_audit(const AuditArguments& arguments) {
  Work work(arguments.work);
  AuditJob job = arguments.audit;
  job.announce = [&](const AuditForecast& next) { work.bar.say(describe_forecast(next)); };
  AuditReport report;
  try {
    report = audit_checkpoints(read_files(arguments.files), job, work.options);
  } catch (const Cancelled&) {
    return work.report_stop("the audit is incomplete, with no mismatch so far");
  }
  work.bar.clear();
  if (!report.missing.empty()) say(report.missing);
  if (arguments.json) print_audit_json(report);
  if (had_no_records(report)) {
    say("there are no records to audit");
    return exit_incomplete;
  }
  if (!arguments.json) print_audit_text(report);
  return report.mismatches.empty() ? exit_done : exit_no;
}

void declare_audit(CLI::App& app, AuditArguments& arguments) {
  add_files(app, arguments.files);
  AuditJob& audit = arguments.audit;
  add_value(app, "--sample K", audit.sample, parse_sample_size,
            "How many records, or 'all' (default: 100)");
  add_value(app, "--seed S", audit.seed, parse_audit_seed,
            "Picks the sample: a number or a SHA-256 hash (default: fresh, and printed)");
  const auto store_tasks = [&audit](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
      audit.tasks.push_back(
          static_cast<std::uint32_t>(parse_number("--task", text, 0, UINT32_MAX)));
    }
  };
  app.add_option_function<std::vector<std::string>>("--task", store_tasks,
                                                    "Check this task's record; may be given again")
      ->type_name("T")
      ->allow_extra_args(false)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->excludes("--sample", "--seed");
  add_json(app, arguments.json);
  add_counting_work(app, arguments.work);
  app.get_option("--simd")->description("The code that recomputes: scalar, or a vector target");
}

const Registration audit_registration(
    {.name = "audit",
     .summary = "Recompute a sample of a checkpoint's records with other code",
     .examples = "  $ nqueens audit q23.ckpt\n"
                 "  $ nqueens audit q25-*.ckpt --sample 20 --seed 7\n"
                 "  $ nqueens audit q25.ckpt --seed \"$(sha256sum < q25.ckpt)\" --json\n"
                 "  $ nqueens audit q25.ckpt --task 1234 --simd scalar\n"},
    declare_audit, run_audit);

}  // namespace
}  // namespace nqueens::cli
