#include "parallel/checkpoint/history.hpp"

#include <algorithm>

namespace nqueens::checkpoint {

// The pace is taken from the last quarter of the records. Many threads end their tasks in bursts,
// so it needs at least several records from each of them.
void History::add(const Record& record) {
  constexpr std::size_t fewest_kept = 256;
  constexpr std::size_t most_kept = 4096;
  is_sorted = is_sorted && (newest.empty() || newest.back().task <= record.task);
  runs.push_back(record.run);
  tasks.push_back(record.task);
  newest.push_back(record);
  if (newest.size() > std::clamp(runs.size() / 4, fewest_kept, most_kept)) newest.pop_front();
}

// A count appends, so its records follow all others. A merge sorts by task, which mixes the runs.
// If a sorted file happens to end with one whole run, the dates tell whether that run came last.
Provenance History::last_writer(const Ledger& ledger) const {
  if (runs.empty()) return {};
  const auto about = [&](RunId run) -> const Provenance& { return ledger.provenance(run); };
  const auto is_older = [&](RunId a, RunId b) { return about(a).date < about(b).date; };
  const Provenance& last = about(runs.back());
  const Provenance& youngest = about(*std::max_element(runs.rbegin(), runs.rend(), is_older));
  const bool follows_all_others = std::ranges::is_partitioned(
      runs, [&](RunId run) { return !started_together(about(run), last); });
  if (follows_all_others && (!is_sorted || youngest.date == last.date)) return last;
  const bool is_one_shard =
      std::ranges::all_of(runs, [&](RunId run) { return about(run).shard == last.shard; });
  return is_one_shard ? youngest : Provenance();
}

}  // namespace nqueens::checkpoint
