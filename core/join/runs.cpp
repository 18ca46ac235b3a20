#include "core/join/runs.hpp"

#include <span>

namespace nqueens::join {
namespace {

// A counting sort without branches.
class RunSorter {
 public:
  explicit RunSorter(std::size_t rows) : rows_(rows), rows_used_(rows + 1) {}

  void sort(std::span<Entry> entries, Pass& pass);

 private:
  // The entries of a row that make no longest run make one short run.
  struct Row {
    std::uint32_t short_run, longest_runs;  // where they go
    std::uint32_t in_short_run, unplaced;   // entries. None is unplaced between two passes
  };

  std::vector<Row> rows_;
  std::vector<std::uint16_t> rows_used_;
  std::vector<Entry> unsorted_;
};

void RunSorter::sort(std::span<Entry> entries, Pass& pass) {
  unsorted_.assign(entries.begin(), entries.end());
  std::size_t used = 0;
  for (const Entry entry : entries) {
    rows_used_[used] = static_cast<std::uint16_t>(row_of(entry));
    used += rows_[row_of(entry)].unplaced++ == 0 ? 1 : 0;
  }

  // By the length of a run: first its entries, and then where the next such run goes.
  std::array<std::uint32_t, longest_run> next{};
  for (const std::size_t number : std::span(rows_used_).first(used)) {
    Row& row = rows_[number];
    row.in_short_run = row.unplaced % longest_run;
    next[row.in_short_run] += row.in_short_run;
  }
  auto end = static_cast<std::uint32_t>(entries.size());
  for (std::size_t length = 1; length < longest_run; ++length) {
    if (length > 1) pass.in_runs[length - 2] = next[length];
    next[length] = end -= next[length];
  }
  pass.in_runs.back() = end;

  std::uint32_t next_longest = 0;
  for (const std::size_t number : std::span(rows_used_).first(used)) {
    Row& row = rows_[number];
    row.short_run = next[row.in_short_run];
    next[row.in_short_run] += row.in_short_run;
    row.longest_runs = next_longest;
    next_longest += row.unplaced - row.in_short_run;
  }
  for (const Entry entry : unsorted_) {
    Row& row = rows_[row_of(entry)];
    const std::uint32_t rank = --row.unplaced;
    const std::uint32_t if_short = row.short_run + rank;
    const std::uint32_t if_longest = row.longest_runs + rank - row.in_short_run;
    const std::uint32_t is_short = -static_cast<std::uint32_t>(rank < row.in_short_run);
    entries[(if_short & is_short) | (if_longest & ~is_short)] = entry;
  }
}

}  // namespace

void sort_into_runs(Program& program) {
  Entry largest = 0;
  for (const Entry entry :
       std::span(program.entries).first(program.entries.size() - entries_ahead)) {
    largest = std::max(largest, entry);
  }
  RunSorter sorter(row_of(largest) + 1);
  Entry* next = program.entries.data();
  for (Pass& pass : program.passes) {
    sorter.sort({next, pass.entries}, pass);
    next += pass.entries;
  }
}

}  // namespace nqueens::join
