#include "parallel/count/status.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "parallel/checkpoint/missing.hpp"

namespace nqueens {
namespace {

std::vector<RunSummary> runs_by_date(const std::map<checkpoint::RunId, RunSummary>& by_id,
                                     const checkpoint::Ledger& ledger) {
  std::vector<RunSummary> runs;
  for (const auto& [id, totals] : by_id) {
    RunSummary& run = runs.emplace_back(totals);
    run.id = checkpoint::run_name(id);
    if (const Provenance* known = ledger.provenance(id)) run.provenance = *known;
  }
  std::stable_sort(runs.begin(), runs.end(), [](const RunSummary& left, const RunSummary& right) {
    return left.provenance.date < right.provenance.date;
  });
  return runs;
}

}  // namespace

CheckpointStatus status_of(const checkpoint::Ledger& ledger, const std::stop_token& stop) {
  const Plan& plan = ledger.plan();
  CheckpointStatus status{.n = plan.problem().n,
                          .puzzle = !plan.problem().is_plain(),
                          .engine = plan.engine(),
                          .plan = plan.version(),
                          .tasks = plan.task_count(),
                          .tasks_done = ledger.size(),
                          .tasks_confirmed = ledger.confirmed(),
                          .missing = checkpoint::describe_missing(ledger)};
  std::map<checkpoint::RunId, RunSummary> runs;
  double cost_done = 0;   // each task once
  double cost_spent = 0;  // as often as it was run
  std::optional<TaskId> previous;
  ledger.for_each_record([&](const checkpoint::Record& record) {
    throw_if_stopped(stop);
    const double seconds = static_cast<double>(record.busy_us) * 1e-6;
    const double cost = plan.cost(record.task);
    RunSummary& run = runs[record.run];
    ++run.tasks;
    run.cpu_seconds += seconds;
    status.cpu_seconds += seconds;
    cost_spent += cost;
    if (std::exchange(previous, record.task) != record.task) cost_done += cost;
  });
  status.runs = runs_by_date(runs, ledger);
  if (ledger.is_complete()) {
    status.fraction = 1;
    status.cpu_seconds_left = 0;
  } else if (cost_spent > 0) {
    const double cost_left = std::max(plan.total_cost() - cost_done, 0.0);
    status.fraction = cost_done / (cost_done + cost_left);
    status.cpu_seconds_left = status.cpu_seconds * cost_left / cost_spent;
  }
  return status;
}

}  // namespace nqueens
