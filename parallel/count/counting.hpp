// A whole count in one call: plan, resume, run, record, and derive or verify the answer.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>

#include "nqueens/long_counts.hpp"
#include "parallel/checkpoint/reader.hpp"
#include "parallel/run/runner.hpp"

namespace nqueens {

// Stands in for run_tasks, to spread the tasks over machines. It adds the threads that it enlists
// to `threads`.
using Distributor = std::function<bool(const Plan&, const Resources&, const TaskSource&,
                                       const ResultSink&, const std::stop_token&, int& threads)>;

// As the public run_count.
CountOutcome run_count(const Problem& problem, const CountJob& job = {},
                       const Options& options = {}, const Distributor& distribute = {});

// One count of a job that has several, such as the solutions with a queen on some square. It takes
// the call's progress as far as `until`, and its records go to the call's autosave, if there is
// one. Throws Cancelled rather than return a part.
Count count_part(const Problem& problem, Call& call, Stage stage, double until,
                 std::optional<Turn> symmetry = {});

// The plan of a count. It is that of the file, if `file` is not null.
std::unique_ptr<Plan> plan_count(const Problem& problem, const CountJob& job,
                                 const Options& options, const checkpoint::Reader* file);

// What run_count checks of the job before it starts. Throws std::invalid_argument.
void validate_count(const Problem& problem, const CountJob& job);

// The outcome of a count whose tasks ran elsewhere. It checks the total, and applies `unique` and
// `verify`.
CountOutcome outcome_of(const checkpoint::Ledger& ledger, const CountJob& job, Call& call);

}  // namespace nqueens
