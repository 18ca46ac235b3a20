// How count, merge, status and audit show their results.
#pragma once

#include <string>

#include "nqueens/long_counts.hpp"

namespace nqueens::cli {

// What was asked for, as far as it shows in the JSON.
struct CountRequest {
  bool unique = false;
  bool verify = false;
  bool has_records = false;
};

void print_outcome_json(const CountOutcome& outcome, const CountRequest& request);
void print_estimate_json(int n, const Estimate& estimate, const CountJob& job,
                         const Options& options);

// One line, with its newline.
std::string estimate_as_text(int n, const Estimate& estimate, const CountJob& job,
                             const Options& options);

// "92 solutions", "12 solutions up to rotation and reflection" or "4 half-turn solutions".
std::string describe_total(const CountOutcome& outcome, bool unique);

// "n = 8 has 92 solutions, HOW. Checks passed: ...", on one line.
std::string describe_finish(const CountOutcome& outcome, bool unique, const std::string& how);

// Says that, with the time and threads, if the count took more than a few seconds.
void say_closing_line(const CountOutcome& outcome, bool unique);

// "12 of 154 tasks are confirmed by two separate runs".
std::string describe_confirmed(const CountOutcome& outcome);

// "n = 12", or "a puzzle of n = 12".
std::string describe_board(int n, bool puzzle);

// For JSON, which would otherwise show 17 digits.
double to_microsecond(double seconds);

}  // namespace nqueens::cli
