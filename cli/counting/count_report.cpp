#include "cli/counting/count_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstdint>

#include "cli/counting/own_counts.hpp"
#include "cli/terminal/json.hpp"
#include "nqueens/units.hpp"
#include "text/units.hpp"

namespace nqueens::cli {

void print_outcome_json(const CountOutcome& outcome, const CountRequest& request) {
  const bool complete = outcome.total.has_value();
  Json object{{"n", outcome.n},
              {complete ? "count" : "partial_count",
               to_string(outcome.total.value_or(outcome.partial_sum))},
              {"complete", complete}};
  if (outcome.symmetry) object["symmetry"] = to_string(*outcome.symmetry);
  object.update({{"unique", request.unique && complete},
                 {"verified", request.verify && complete},
                 {"engine", to_string(outcome.engine)},
                 {"threads", outcome.threads},
                 {"simd", outcome.simd},
                 {"seconds", to_microsecond(outcome.seconds)},
                 {"tasks", outcome.tasks},
                 {"tasks_done", outcome.tasks_done}});
  if (outcome.shard) object["shard"] = to_string(*outcome.shard);
  if (request.has_records) object["tasks_confirmed"] = outcome.tasks_confirmed;
  print_json(object);
}

void print_estimate_json(int n, const Estimate& estimate, const CountJob& job,
                         const Options& options) {
  Json object{{"n", n},
              {"complete", false},
              {"estimated_seconds", to_microsecond(estimate.seconds.expected)},
              {"low_seconds", to_microsecond(estimate.seconds.low)},
              {"high_seconds", to_microsecond(estimate.seconds.high)},
              {"memory_bytes", estimate.memory},
              {"engine", to_string(estimate.engine)},
              {"threads", estimate.threads},
              {"simd", estimate.simd},
              {"tasks", estimate.tasks},
              {"samples", estimate.samples}};
  if (job.shard) object["shard"] = to_string(*job.shard);
  if (!options.checkpoint.empty()) object["tasks_done"] = estimate.tasks_done;
  print_json(object);
}

std::string estimate_as_text(int n, const Estimate& estimate, const CountJob& job,
                             const Options& options) {
  const std::string count =
      fmt::format("n = {}{}", n, job.shard ? ", shard " + to_string(*job.shard) : "");
  const bool resumes = !options.checkpoint.empty();
  const std::uint64_t left = estimate.tasks - estimate.tasks_done;
  if (resumes && left == 0) return fmt::format("{}: no task is left\n", count);
  return fmt::format(
      "{}: about {}{} ({} to {}) and up to {} of memory, with {} on {} thread{}; "
      "estimated from {} samples of {} tasks{}\n",
      count, format_duration(estimate.seconds.expected), resumes ? " left" : "",
      format_duration(estimate.seconds.low), format_duration(estimate.seconds.high),
      describe_bytes(estimate.memory, Rounding::up), to_string(estimate.engine), estimate.threads,
      estimate.threads == 1 ? "" : "s", estimate.samples, left,
      resumes ? fmt::format(" ({} more are done)", estimate.tasks_done) : "");
}

std::string describe_total(const CountOutcome& outcome, bool unique) {
  const Count total = outcome.total.value_or(0);
  return fmt::format("{} {}solution{}{}", to_string(total),
                     outcome.symmetry ? to_string(*outcome.symmetry) + " " : "",
                     total == 1 ? "" : "s", unique ? " up to rotation and reflection" : "");
}

std::string describe_finish(const CountOutcome& outcome, bool unique, const std::string& how) {
  return fmt::format(
      "{} has {}, {}{}{}", describe_board(outcome.n, outcome.puzzle),
      describe_total(outcome, unique), how,
      outcome.checks.empty() ? "" : ". Checks passed: ", fmt::join(outcome.checks, "; "));
}

void say_closing_line(const CountOutcome& outcome, bool unique) {
  if (outcome.seconds < seconds_before_saving() / 5) return;  // 4 s
  say(describe_finish(outcome, unique,
                      fmt::format("counted in {} on {}", format_duration(outcome.seconds),
                                  counted(outcome.threads, "thread"))));
}

std::string describe_confirmed(const CountOutcome& outcome) {
  return fmt::format("{} of {} tasks are confirmed by two separate runs", outcome.tasks_confirmed,
                     outcome.tasks);
}

std::string describe_board(int n, bool puzzle) {
  return fmt::format("{}n = {}", puzzle ? "a puzzle of " : "", n);
}

double to_microsecond(double seconds) { return std::round(seconds * 1e6) / 1e6; }

}  // namespace nqueens::cli
