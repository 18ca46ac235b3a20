// The words and the JSON that count, merge, status and audit share.
#pragma once

#include <string>

#include "nqueens/long_counts.hpp"
#include "text/json.hpp"

namespace nqueens::cli {

// `unique` and `verify` say what was asked for.
Json outcome_as_json(const CountOutcome& outcome, bool unique, bool verify);

// "92 solutions", "12 solutions up to rotation and reflection" or "4 half-turn solutions".
std::string describe_total(const CountOutcome& outcome, bool unique);

// "n = 8 has 92 solutions, HOW. Checks passed: ...", on one line.
std::string describe_finish(const CountOutcome& outcome, bool unique, const std::string& how);

// "12 of 154 tasks are confirmed by two separate runs".
std::string describe_confirmed(const CountOutcome& outcome);

// "n = 12", or "a puzzle of n = 12".
std::string describe_board(int n, bool puzzle);

// "join, plan 2", or "half-turn, plan 1".
std::string describe_method(const CheckpointStatus& status);

// Rounds a time for JSON, which would otherwise show 17 digits.
double to_microsecond(double seconds);

}  // namespace nqueens::cli
