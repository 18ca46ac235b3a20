// The state of a count's checkpoints, for people and for scripts.
#pragma once

#include <string>

#include "cli/terminal/json.hpp"
#include "nqueens/long_counts.hpp"

namespace nqueens::cli {

std::string status_as_text(const CheckpointStatus& status);
Json status_as_json(const CheckpointStatus& status);

// A report to post: the total and its checks, and who computed it and when.
std::string merge_as_markdown(const CountOutcome& outcome, const CheckpointStatus& status,
                              bool unique);

}  // namespace nqueens::cli
