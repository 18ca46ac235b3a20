#include "parallel/checkpoint/history.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

namespace nqueens::checkpoint {
namespace {

// Many threads end their tasks in bursts, so a pace needs several records from each of them.
constexpr std::size_t fewest_recent = 256;
constexpr std::size_t most_recent = 4096;

Provenance provenance_in(const Ledger& ledger, RunId run) {
  const Provenance* known = ledger.provenance(run);
  return known != nullptr ? *known : Provenance();
}

// Under MPI, one start of a count makes a run for each machine.
bool started_together(const Provenance& left, const Provenance& right) {
  return left.date == right.date && left.shard == right.shard;
}

}  // namespace

void History::add(const Record& record) {
  is_sorted_ = is_sorted_ && (newest_.empty() || newest_.back().task <= record.task);
  spans_.try_emplace(record.run, Span{records_, records_}).first->second.last = records_;
  ++records_;
  newest_.push_back(record);
  if (newest_.size() > most_recent) newest_.pop_front();
  announced_.reset();
}

std::vector<RunId> History::runs() const {
  std::vector<RunId> runs;
  runs.reserve(spans_.size());
  for (const auto& entry : spans_) runs.push_back(entry.first);
  return runs;
}

Provenance History::owner(const Ledger& ledger) const {
  return announced_ ? *announced_ : owner_of_records(ledger);
}

// A count appends, so its records follow all others. A merge sorts by task, which mixes the runs.
// If a sorted file happens to end with one whole run, the dates tell whether that run came last.
Provenance History::owner_of_records(const Ledger& ledger) const {
  if (newest_.empty()) return {};
  Provenance last = provenance_in(ledger, newest_.back().run);
  std::uint64_t own_start = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t others_end = 0;
  bool is_one_shard = true;
  Provenance latest = last;
  for (const auto& [run, span] : spans_) {
    const Provenance other = provenance_in(ledger, run);
    if (started_together(other, last)) {
      own_start = std::min(own_start, span.first);
    } else {
      others_end = std::max(others_end, span.last + 1);
    }
    is_one_shard = is_one_shard && other.shard == last.shard;
    if (other.date > latest.date) latest = other;
  }
  if (others_end <= own_start && (!is_sorted_ || latest.date == last.date)) return last;
  return is_one_shard ? latest : Provenance();
}

std::vector<Record> History::recent(const Ledger& ledger) const {
  if (newest_.empty()) return {};
  const Provenance last = provenance_in(ledger, newest_.back().run);
  std::vector<Record> records;
  std::ranges::copy_if(newest_, std::back_inserter(records), [&](const Record& record) {
    return started_together(provenance_in(ledger, record.run), last);
  });
  const std::size_t wanted = std::clamp<std::uint64_t>(records_ / 4, fewest_recent, most_recent);
  records.erase(records.begin(), records.end() - std::min(wanted, records.size()));
  return records;
}

}  // namespace nqueens::checkpoint
