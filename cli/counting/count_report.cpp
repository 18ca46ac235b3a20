#include "cli/counting/count_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace nqueens::cli {

Json outcome_as_json(const CountOutcome& outcome, bool unique, bool verify) {
  const bool complete = outcome.total.has_value();
  Json object{{"n", outcome.n},
              {complete ? "count" : "partial_count",
               to_string(outcome.total.value_or(outcome.partial_sum))},
              {"complete", complete}};
  if (outcome.symmetry) object["symmetry"] = to_string(*outcome.symmetry);
  object.update({{"unique", unique && complete},
                 {"verified", verify && complete},
                 {"engine", to_string(outcome.engine)},
                 {"threads", outcome.threads},
                 {"simd", outcome.simd},
                 {"seconds", to_microsecond(outcome.seconds)},
                 {"tasks", outcome.tasks},
                 {"tasks_done", outcome.tasks_done}});
  if (outcome.shard) object["shard"] = to_string(*outcome.shard);
  return object;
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

std::string describe_confirmed(const CountOutcome& outcome) {
  return fmt::format("{} of {} tasks are confirmed by two separate runs", outcome.tasks_confirmed,
                     outcome.tasks);
}

std::string describe_board(int n, bool puzzle) {
  return fmt::format("{}n = {}", puzzle ? "a puzzle of " : "", n);
}

std::string describe_method(const CheckpointStatus& status) {
  return fmt::format("{}, plan {}",
                     status.symmetry ? to_string(*status.symmetry) : to_string(status.engine),
                     status.plan);
}

double to_microsecond(double seconds) { return std::round(seconds * 1e6) / 1e6; }

}  // namespace nqueens::cli
